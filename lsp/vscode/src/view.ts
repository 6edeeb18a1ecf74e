// The Bots view. The server says what the rows are; this file gives them icons and keeps them fresh.
import { join, sep } from "node:path";
import {
  type Disposable,
  EventEmitter,
  RelativePattern,
  ThemeColor,
  ThemeIcon,
  type TreeDataProvider,
  TreeItem,
  TreeItemCollapsibleState,
  Uri,
  window,
  workspace,
} from "vscode";
import type { Bot, BotDetails, Bots, Row } from "./protocol";
import type { Connection } from "./server/connection";
import { explain } from "./tell";

export interface Node {
  id: string;
  row: Row;
  bot?: Bot;
  parent?: Node;
}

const ICONS: Record<string, string> = {
  new: "add",
  obstacle: "tools",
  waiting: "shield",
  bot: "robot",
  persona: "account",
  knowledge: "book",
  reference: "library",
  document: "file",
  contents: "list-unordered",
  skills: "lightbulb",
  skill: "lightbulb",
  namedSkill: "link",
  userSkill: "circle-small",
  file: "file",
  problems: "warning",
};
const COMMANDS: Record<string, string> = {
  new: "botsmith.openBuilder",
  obstacle: "botsmith.setUp",
  waiting: "botsmith.bots.review",
};
const SETTLE_MS = 250;

function topNode(kind: string, label: string, more: Partial<Row> = {}): Node {
  const row = { kind, label, detail: "", help: "", path: "", item: "", rows: [], ...more };
  return { id: `${kind}/${row.item || label}`, row };
}

function holds(folder: string, path: string): boolean {
  return `${Uri.file(path).fsPath}${sep}`.startsWith(`${Uri.file(folder).fsPath}${sep}`);
}

export class BotsView implements TreeDataProvider<Node> {
  private readonly changed = new EventEmitter<Node | undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly tree = window.createTreeView("botsmith.bots", { treeDataProvider: this });
  /** By the bot's path. The last details stay on show until newer ones arrive. */
  private readonly details = new Map<string, BotDetails>();
  private readonly fresh = new Map<string, Promise<void>>();
  private reading: Node[] = [];
  private watchers: Disposable[] = [];
  private watched = "";
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly connection: Connection) {
    connection.onDidChange(() => this.refresh());
    // Personal skills count too, and a watcher can miss a folder that did not exist.
    window.onDidChangeWindowState(({ focused }) => focused && this.refresh());
    this.tree.onDidChangeVisibility(({ visible }) => visible && this.refresh());
  }

  /** List the bots again, and read those that `path` touches: all of them, if there is none. */
  refresh(path?: string): void {
    for (const bot of this.fresh.keys()) {
      if (!path || holds(bot, path) || holds(path, bot)) this.fresh.delete(bot);
    }
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.changed.fire(undefined);
    }, SETTLE_MS);
  }

  async reveal({ name }: Bot): Promise<void> {
    this.changed.fire(undefined);
    await this.tree.reveal(topNode("bot", name), { expand: true });
  }

  getParent(node: Node): Node | undefined {
    return node.parent;
  }

  async getChildren(node?: Node): Promise<Node[]> {
    if (!node) return this.topRows();
    if (node.row.kind === "bot") await this.read(node);
    const rows = this.detailsOf(node)?.rows ?? node.row.rows;
    return rows.map((row) => {
      const id = `${node.id}/${row.kind}/${row.label}`;
      return { id, row, bot: node.bot, parent: node };
    });
  }

  getTreeItem(node: Node): TreeItem {
    const { row, bot } = node;
    const details = this.detailsOf(node);
    const { None, Collapsed, Expanded } = TreeItemCollapsibleState;
    const folded = row.kind === "bot" || row.rows.length > 8;
    const item = new TreeItem(row.label, folded ? Collapsed : row.rows.length ? Expanded : None);
    // Only what folds needs an id, and two files may have one name.
    if (item.collapsibleState !== None) item.id = node.id;
    item.contextValue = row.kind;
    item.description = details?.summary ?? row.detail;
    item.tooltip = details?.help || row.help || row.path || row.label;
    const worrying = details?.problems || ["waiting", "problems"].includes(row.kind);
    const colour = worrying ? new ThemeColor("list.warningForeground") : undefined;
    const icon = ICONS[row.kind];
    if (icon) item.iconPath = new ThemeIcon(icon, colour);
    const command = COMMANDS[row.kind];
    if (command) item.command = { command, title: row.label, arguments: [node] };
    else if (bot && row.path) {
      const file = Uri.file(join(bot.path, row.path));
      item.command = { command: "vscode.open", title: "Open", arguments: [file] };
    }
    return item;
  }

  dispose(): void {
    clearTimeout(this.timer);
    for (const each of [this.tree, ...this.watchers]) each.dispose();
  }

  private async topRows(): Promise<Node[]> {
    const creating = workspace.getConfiguration("botsmith").get("botCreationMode");
    const first = creating ? [topNode("new", "New Bot")] : [];
    try {
      const { bots, waiting, watch } = await this.connection.request<Bots>("botsmith/bots");
      this.watch(watch);
      this.tree.message = undefined;
      const tooltip = "Skills that wait for your approval";
      this.tree.badge = { value: waiting.length, tooltip };
      const nodes = bots.map((bot) => ({ ...topNode("bot", bot.name), bot }));
      void this.readAll(nodes);
      const rows = [...waiting.map((row) => topNode(row.kind, row.label, row)), ...nodes];
      // With no rows at all, VS Code shows the welcome text.
      return rows.length ? [...first, ...rows] : [];
    } catch (error) {
      this.tree.message = explain(error);
      const button = this.connection.obstacle?.button;
      return button ? [...first, topNode("obstacle", button)] : first;
    }
  }

  /** One at a time, so that a long list shows at once and a click needn't queue behind it. */
  private async readAll(nodes: Node[]): Promise<void> {
    this.reading = nodes;
    for (const node of nodes) {
      if (this.reading !== nodes) return;
      await this.read(node);
    }
  }

  private read({ bot }: Node): Promise<void> | undefined {
    if (bot && !this.fresh.has(bot.path)) this.fresh.set(bot.path, this.fetch(bot));
    return bot && this.fresh.get(bot.path);
  }

  private async fetch(bot: Bot): Promise<void> {
    const details = await this.connection
      .request<BotDetails>("botsmith/bot", { bot: bot.name })
      .catch((error) => ({
        problems: 1,
        summary: "can't be read",
        help: explain(error),
        rows: [],
      }));
    const same = JSON.stringify(details) === JSON.stringify(this.details.get(bot.path));
    this.details.set(bot.path, details);
    if (!same) this.changed.fire(this.reading.find((node) => node.bot?.path === bot.path));
  }

  private detailsOf({ row, bot }: Node): BotDetails | undefined {
    return row.kind === "bot" && bot ? this.details.get(bot.path) : undefined;
  }

  private watch(folders: string[]): void {
    if (this.watched === folders.join()) return;
    this.watched = folders.join();
    for (const watcher of this.watchers) watcher.dispose();
    this.watchers = folders.map((folder) => {
      const watcher = workspace.createFileSystemWatcher(
        new RelativePattern(Uri.file(folder), "**"),
      );
      for (const event of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete]) {
        event((uri) => this.refresh(uri.fsPath));
      }
      return watcher;
    });
  }
}
