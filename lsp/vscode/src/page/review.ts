// What runs or grants in a skill or a bot, laid out to be read before it is approved.
import type { ApprovalRequest } from "../protocol";
import { difference, h, press, redraw } from "./dom";
import { drawRow } from "./files";

export function showReview(review: ApprovalRequest): void {
  const { question, headline, risks, sections, differences, files, opening, buttons } = review;
  const list = (lines: string[]) => h("ul", "", ...lines.map((line) => h("li", "", line)));
  redraw(document.body, review, () => [
    h(
      "main",
      "review",
      h("h1", "", question),
      h("p", "help", `${opening} Read it before you decide.`),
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
      h(
        "div",
        "buttons",
        press(buttons.no, "decline"),
        buttons.without && press(buttons.without, "without"),
        press(`${buttons.yes}…`, "install"),
      ),
    ),
  ]);
  // Not a button: an Enter meant for the last question must not answer this one.
  const text = document.querySelector<HTMLElement>("[open] > pre");
  if (document.hasFocus()) text?.focus({ preventScroll: true });
}
