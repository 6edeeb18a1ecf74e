// Which questions a run of the quiz asks.

/** A bot's quiz, or one of its questions. */
interface Item {
  id: string;
  parent?: Item | undefined;
}

interface Request {
  include: readonly Item[] | undefined;
  exclude: readonly Item[] | undefined;
}

/** By id, since the quizzes may have been listed again after the request was made. */
export function isChosen({ include, exclude }: Request, bot: string, question: string): boolean {
  const covers = ({ id, parent }: Item) =>
    parent ? parent.id === bot && id === question : id === bot;
  return (include?.some(covers) ?? true) && !exclude?.some(covers);
}
