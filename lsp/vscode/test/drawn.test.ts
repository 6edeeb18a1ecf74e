import assert from "node:assert/strict";
import { test } from "node:test";
import { Drawn } from "../src/drawn";
import type { Row } from "../src/protocol";

function row(label: string, rows: Row[] = [], detail = ""): Row {
  return { kind: "file", label, detail, help: "", path: "", item: "", rows, line: 0 };
}

/** What is redrawn in a bot whose Knowledge has these documents in place of Prices and Hours. */
function redrawn(...documents: Row[]): string[] {
  const drawn = new Drawn();
  const bot = { id: "desk", row: row("Desk") };
  const rows = (inside: Row[]) => [row("Persona"), row("Knowledge", inside)];
  for (const node of drawn.children(bot, rows([row("Prices"), row("Hours")]))) {
    drawn.children(node, node.row.rows);
  }
  return drawn.update(bot, rows(documents)).map(({ row }) => `${row.label} ${row.detail}`.trim());
}

test("a row that looks different is redrawn alone, as it now is", () => {
  assert.deepEqual(redrawn(row("Prices"), row("Hours")), []);
  assert.deepEqual(redrawn(row("Prices", [], "edited"), row("Hours")), ["Prices edited"]);
});

test("a row that comes, goes or moves redraws only the row that holds it", () => {
  assert.deepEqual(redrawn(row("Prices")), ["Knowledge"]);
  assert.deepEqual(redrawn(row("Hours"), row("Prices")), ["Knowledge"]);
});
