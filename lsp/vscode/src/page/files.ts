// Groups of rows, whose files open in place. Used for a bot and for a skill under review.
import type { Row } from "../protocol";
import { button, type Child, h, paragraph, post } from "./dom";

const MANY = 12;
/** The groups inside a card. A long document is one, of its parts. */
const INNER = ["folder", "document"];
/** Which files are open. It outlives a redraw. */
const opened = new Map<string, boolean>();
/** The text on show until the file has been read again, so that a redraw doesn't flicker. */
const texts = new Map<string, string>();

export function drawRow(row: Row): HTMLElement {
  if (row.path && !row.rows.length) return file(row);
  const heading = [h("span", "label", row.label), h("span", "detail", row.detail)];
  if (!["knowledge", "reference", "skills", "group", ...INNER].includes(row.kind)) {
    return h("div", "row", h("div", "heading", ...heading), paragraph("help", row.help));
  }
  return h(
    "details",
    {
      className: INNER.includes(row.kind) ? "group row" : "group card",
      open: row.kind !== "document" && row.rows.length <= MANY,
    },
    h("summary", "heading", ...heading),
    row.rows.length > 0 && paragraph("help", row.help),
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
    kind === "persona" && readAll(text),
  );
  row.ontoggle = () => {
    opened.set(path, row.open);
    if (row.open) post({ type: "read", path });
  };
  return row;
}

/** The persona shows only its first lines, to leave room for the rest of the bot. */
function readAll(text: HTMLElement): HTMLElement {
  text.classList.add("beginning");
  const toggle = button(
    "Read it all",
    () => {
      toggle.textContent = text.classList.toggle("beginning") ? "Read it all" : "Show less";
    },
    "link",
  );
  return toggle;
}

export function showFile(path: string, text: string): void {
  texts.set(path, text);
  for (const element of document.querySelectorAll("pre")) {
    if (element.dataset.path === path) element.textContent = text;
  }
}

export function readOpenFiles(): void {
  for (const { dataset } of document.querySelectorAll<HTMLElement>("[open] > pre")) {
    if (dataset.path) post({ type: "read", path: dataset.path });
  }
}
