// The Bots view: the server's rows, kept in step with the disk.
import { isDeepStrictEqual } from "node:util";
import {
  type Disposable,
  EventEmitter,
  RelativePattern,
  type TreeDataProvider,
  type TreeItem,
  Uri,
  window,
  workspace,
} from "vscode";
import { Drawn, looks } from "./drawn";
import type { BotDetails, BotEntry } from "./protocol";
import type { Connection } from "./server/connection";
import { explain } from "./tell";
import { botNode, type Node, topNode, treeItem } from "./tree";
import { holds } from "./unsaved";

const SETTLE_MS = 250;
/** VS Code keeps its old watcher if a folder is watched again at once. */
const UNWATCHED_MS = 1000;

export class BotsView implements TreeDataProvider<Node> {
  private readonly changed = new EventEmitter<Node[] | undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly tree = window.createTreeView("botsmith.bots", { treeDataProvider: this });
  private readonly drawn = new Drawn();
  private top: Node[] = [];
  /** The latest listing. There is none until the view is first shown. */
  private listing: Promise<void> | undefined;
  /** By the bot's path. The last details stay on show until newer ones arrive. */
  private readonly details = new Map<string, BotDetails>();
  private readonly fresh = new Map<string, Promise<void>>();
  private watchers: Disposable[] = [];
  private watched: string[] = [];
  private timer: NodeJS.Timeout | undefined;
  private watchingAgain: NodeJS.Timeout | undefined;

  constructor(private readonly connection: Connection) {
    connection.onDidChange(() => this.refresh());
    // Personal skills count too, and they are not watched.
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
      this.listing &&= this.list();
    }, SETTLE_MS);
  }

  get bots(): BotEntry[] {
    return this.top.flatMap(({ bot }) => bot ?? []);
  }

  async reveal(bot: BotEntry): Promise<void> {
    this.listing = this.list();
    await this.listing;
    await this.tree.reveal(botNode(bot), { expand: true });
  }

  getParent(node: Node): Node | undefined {
    return node.parent;
  }

  async getChildren(node?: Node): Promise<Node[]> {
    if (!node) {
      this.listing ??= this.list();
      await this.listing;
      return this.top;
    }
    if (node.row.kind === "bot" && !this.detailsOf(node)) await this.read(node);
    return this.drawn.children(node, this.detailsOf(node)?.rows ?? node.row.rows);
  }

  getTreeItem(node: Node): TreeItem {
    return treeItem(node, this.detailsOf(node));
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.unwatch();
    this.tree.dispose();
  }

  private async list(): Promise<void> {
    const top = await this.topRows();
    if (!isDeepStrictEqual(top, this.top)) {
      this.top = top;
      this.changed.fire(undefined);
    }
    void this.readAll(this.top);
  }

  private async topRows(): Promise<Node[]> {
    const creating = workspace.getConfiguration("botsmith").get("botCreationMode");
    const first = creating ? [topNode("new", "New Bot")] : [];
    try {
      const { bots, waiting, watch } = await this.connection.request("botsmith/bots", {});
      const known = new Set(this.bots.map(({ path }) => path));
      if (!isDeepStrictEqual(watch, this.watched)) this.watch(watch);
      else if (bots.some(({ path }) => !known.has(path))) this.watchAgain();
      this.tree.message = undefined;
      this.tree.badge = { value: waiting.length, tooltip: "Waiting for your approval" };
      const rows = [
        ...waiting.map((row) => topNode(row.kind, row.label, row)),
        ...bots.map(botNode),
      ];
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
    for (const node of nodes) {
      if (nodes !== this.top || !this.tree.visible) return;
      await this.read(node);
    }
  }

  private read({ bot }: Node): Promise<void> | undefined {
    if (!bot) return undefined;
    const reading: Promise<void> =
      this.fresh.get(bot.path) ?? this.fetch(bot, () => this.fresh.get(bot.path) === reading);
    this.fresh.set(bot.path, reading);
    return reading;
  }

  private async fetch({ name, path }: BotEntry, isLatest: () => boolean): Promise<void> {
    const details = await this.connection.request("botsmith/bot", { bot: name }).catch((error) => ({
      problems: 1,
      summary: "can't be read",
      help: explain(error),
      rows: [],
    }));
    const shown = this.details.get(path);
    if ((shown && !isLatest()) || isDeepStrictEqual(details, shown)) return;
    this.details.set(path, details);
    const node = this.top.find(({ bot }) => bot?.path === path);
    if (!node) return;
    const looksTheSame = shown && isDeepStrictEqual(looks(shown), looks(details));
    const stale = looksTheSame ? this.drawn.update(node, details.rows) : [node];
    if (stale.length) this.changed.fire(stale);
  }

  private detailsOf({ row, bot }: Node): BotDetails | undefined {
    return row.kind === "bot" && bot ? this.details.get(bot.path) : undefined;
  }

  /** A bot arrives by one rename, and on Linux a watcher does not follow that into its folders. */
  private watchAgain(): void {
    if (process.platform !== "linux") return;
    this.unwatch();
    this.watchingAgain = setTimeout(() => {
      this.watch(this.watched);
      this.refresh();
    }, UNWATCHED_MS);
  }

  private unwatch(): void {
    clearTimeout(this.watchingAgain);
    for (const watcher of this.watchers.splice(0)) watcher.dispose();
  }

  private watch(folders: string[]): void {
    this.unwatch();
    this.watched = folders;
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
