// Groups of rows, whose files open in place. Used for a bot and for a skill under review.
import type { Row } from "../protocol";
import { type Child, h, paragraph, post } from "./dom";

const MANY = 12;
/** Which files are open. It outlives a redraw. */
const opened = new Map<string, boolean>();
/** The text on show until the file has been read again, so that a redraw doesn't flicker. */
const texts = new Map<string, string>();

export function drawRow(row: Row): HTMLElement {
  if (row.path) return file(row);
  const heading = [h("span", "label", row.label), h("span", "detail", row.detail)];
  if (!["knowledge", "reference", "skills", "group"].includes(row.kind)) {
    return h("div", "row", h("div", "heading", ...heading), paragraph("help", row.help));
  }
  return h(
    "details",
    { className: row.kind === "group" ? "group" : "group card", open: row.rows.length <= MANY },
    h("summary", "heading", ...heading),
    paragraph("help", row.help),
    ...row.rows.map(drawRow),
  );
}

function file({ kind, path, label, detail, help }: Row): HTMLElement {
  const text = h("pre", { tabIndex: 0, role: "document", ariaLabel: path }, texts.get(path));
  text.dataset.path = path;
  const heading: Child[] = [h("span", "label", label), h("span", "detail", detail)];
  const leading = kind === "persona" || kind === "instructions";
  const row = h(
    "details",
    {
      className: leading || kind === "attachment" ? "row card" : "row",
      open: opened.get(path) ?? leading,
    },
    h("summary", { className: "heading", title: path }, ...heading),
    paragraph("help", help),
    text,
  );
  row.ontoggle = () => {
    opened.set(path, row.open);
    if (row.open) post({ type: "read", path });
  };
  return row;
}

export function showFile(path: string, text: string): void {
  texts.set(path, text);
  for (const element of document.querySelectorAll("pre")) {
    if (element.dataset.path === path) element.textContent = text;
  }
}
