// How a row of the Bots view looks, and what a click on it does.
import { resolve } from "node:path";
import { Range, ThemeColor, ThemeIcon, TreeItem, TreeItemCollapsibleState, Uri } from "vscode";
import type { BotDetails, BotEntry, Row } from "./protocol";

export interface Node {
  id: string;
  row: Row;
  bot?: BotEntry;
  parent?: Node;
}

const ICONS: Record<string, string> = {
  new: "add",
  obstacle: "tools",
  waiting: "shield",
  bot: "robot",
  problems: "warning",
  problem: "circle-small",
  fixableProblem: "circle-small",
  // VS Code takes "folder" for the file icon theme's, and then draws the rows inside too far left.
  folder: "symbol-folder",
  bundled: "code",
  history: "history",
  persona: "account",
  knowledge: "book",
  reference: "library",
  contents: "list-unordered",
  skills: "lightbulb",
  group: "layers",
  skill: "checklist",
  namedSkill: "link",
  userSkill: "circle-small",
};
const COMMANDS: Record<string, string> = {
  new: "botsmith.openBuilder",
  obstacle: "botsmith.setUp",
  waiting: "botsmith.bots.review",
  history: "botsmith.bots.history",
};
const MANY = 8;

export function topNode(kind: string, label: string, more: Partial<Row> = {}): Node {
  const row = { kind, label, detail: "", help: "", path: "", item: "", rows: [], line: 0, ...more };
  return { id: `${kind}/${row.item || label}`, row };
}

export function botNode(bot: BotEntry): Node {
  return { ...topNode("bot", bot.title), id: `bot/${bot.name}`, bot };
}

function isFolded({ kind, rows }: Row): boolean {
  return rows.length > (["bundled", "document"].includes(kind) ? 0 : MANY);
}

export function treeItem(node: Node, details: BotDetails | undefined): TreeItem {
  const { row, bot } = node;
  const { None, Collapsed, Expanded } = TreeItemCollapsibleState;
  const folded = row.kind === "bot" || isFolded(row);
  const item = new TreeItem(row.label, folded ? Collapsed : row.rows.length ? Expanded : None);
  // Only what folds needs an id, and two files may have one name.
  if (item.collapsibleState !== None) item.id = node.id;
  item.contextValue = row.kind;
  item.description = details?.summary ?? row.detail;
  item.tooltip = details?.help || row.help || row.path || row.label;
  // Else a screen reader would speak the tooltip in place of the name.
  item.accessibilityInformation = {
    label: [row.label, item.description].filter(Boolean).join(", "),
  };
  const worrying = details?.problems || ["waiting", "problems"].includes(row.kind);
  const colour = new ThemeColor(worrying ? "list.warningForeground" : "icon.foreground");
  item.iconPath = new ThemeIcon(ICONS[row.kind] ?? "note", colour);
  const command = COMMANDS[row.kind];
  if (command) item.command = { command, title: row.label, arguments: [node] };
  else if (bot && row.path) {
    const file = Uri.file(resolve(bot.path, row.path));
    const place = row.line ? [{ selection: new Range(row.line - 1, 0, row.line - 1, 0) }] : [];
    item.command = { command: "vscode.open", title: "Open", arguments: [file, ...place] };
  }
  return item;
}
