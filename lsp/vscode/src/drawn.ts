// The rows that VS Code has been given. While it redraws one, the actions of all those inside it
// lose their target. So a change redraws no more than it must.
import { isDeepStrictEqual } from "node:util";
import type { Row } from "./protocol";
import type { Node } from "./tree";

export class Drawn {
  private readonly inside = new WeakMap<Node, Node[]>();

  children(parent: Node, rows: Row[]): Node[] {
    const nodes = rows.map((row) => {
      return { id: `${parent.id}/${row.path || row.label}`, row, bot: parent.bot, parent };
    });
    this.inside.set(parent, nodes);
    return nodes;
  }

  /** Put newer rows in the place of those in `parent`. Returns what has to be redrawn. */
  update(parent: Node, rows: Row[]): Node[] {
    const nodes = this.inside.get(parent);
    if (!nodes) return [];
    const before = nodes.map(({ row }) => row);
    if (!isDeepStrictEqual(before.map(identity), rows.map(identity))) return [parent];
    return nodes.flatMap((node, place) => {
      const earlier = looks(node.row);
      node.row = rows[place] ?? node.row;
      return isDeepStrictEqual(earlier, looks(node.row)) ? this.update(node, node.row.rows) : node;
    });
  }
}

/** A row that gets its first rows is a new one, so that it starts unfolded. */
function identity({ kind, label, path, rows }: Row): unknown[] {
  return [kind, label, path, rows.length > 0];
}

/** Of a row or a bot, without what is inside. Their number decides whether it folds. */
export function looks(shown: { rows: Row[] }): object {
  return { ...shown, rows: shown.rows.length };
}
