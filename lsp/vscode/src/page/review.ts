// An outside skill, laid out to be read before it is approved.
import type { ApprovalRequest } from "../protocol";
import { difference, h, press, redraw } from "./dom";
import { drawRow } from "./files";

export function showReview(review: ApprovalRequest): void {
  const { question, headline, risks, sections, differences, files } = review;
  const list = (lines: string[]) => h("ul", "", ...lines.map((line) => h("li", "", line)));
  redraw(document.body, review, () => [
    h(
      "main",
      "review",
      h("h1", "", question),
      h("p", "help", "This skill comes from outside. Read it before you decide."),
      h(
        "div",
        risks.length ? "notice" : "notice calm",
        h("p", "", headline),
        risks.length > 0 && list(risks),
      ),
      ...sections.map(({ title, lines }) => h("section", "", h("h2", "", title), list(lines))),
      difference(differences),
      h("h2", "", files.label),
      ...files.rows.map(drawRow),
      h("div", "buttons", press("Don't install", "decline"), press("Install…", "install")),
    ),
  ]);
  // Not a button: an Enter meant for the last question must not answer this one.
  const text = document.querySelector<HTMLElement>("[open] > pre");
  if (document.hasFocus()) text?.focus({ preventScroll: true });
}
