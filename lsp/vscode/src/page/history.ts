// A bot's changes, the latest first.
import type { BotHistory, ShownDifference, ShownEntry } from "../protocol";
import { button, differenceLines, h, paragraph, post, redraw } from "./dom";

export function showHistory(name: string, history: BotHistory): void {
  const { entries, notes } = history;
  redraw(document.body, history, () => [
    h(
      "main",
      "single",
      h("h1", "", `History of ${name}`),
      h("p", "help", "Choose a change to see it. Restoring is a change too, so nothing is lost."),
      ...notes.map((note) => paragraph("notice", note)),
      ...entries.map((entry) => drawEntry(entry, entry === entries.at(-1))),
    ),
  ]);
}

export function showEntry(number: number, files: ShownDifference[]): void {
  const lines = files.length ? differenceLines(files) : h("p", "help", "No file changed.");
  document.getElementById(`entry-${number}`)?.replaceChildren(lines);
}

function drawEntry({ number, time, title, summary }: ShownEntry, isOldest: boolean): HTMLElement {
  const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const restore = () => post({ type: "restore", number: number - 1 });
  const entry = h(
    "details",
    "card entry",
    h("summary", "heading", h("span", "label", title), h("span", "detail", when)),
    paragraph("help", [`Change ${number}`, summary].filter(Boolean).join(", ")),
    h("div", { id: `entry-${number}` }),
    !isOldest && h("div", "buttons", button("Restore to before this", restore)),
  );
  entry.ontoggle = () => entry.open && post({ type: "entry", number });
  return entry;
}
