// The running server: starting it, starting it again after a crash, and asking it things.
import { homedir } from "node:os";
import {
  type CancellationToken,
  EventEmitter,
  type ExtensionContext,
  Uri,
  WorkspaceEdit,
  window,
  workspace,
} from "vscode";
import {
  CloseAction,
  ErrorAction,
  LanguageClient,
  type ProgressToken,
  RevealOutputChannelOn,
  type WorkDoneProgressBegin,
  type WorkDoneProgressEnd,
  type WorkDoneProgressReport,
} from "vscode-languageclient/node";
import type { ToServer } from "../protocol";
import { renameInBot } from "../rename";
import { explain, plain, tell } from "../tell";
import { takeInChanges, workOn } from "../unsaved";
import { type Obstacle, Setup, UNTRUSTED } from "./setup";

export interface Bar {
  token: ProgressToken;
  value: WorkDoneProgressBegin | WorkDoneProgressReport | WorkDoneProgressEnd;
}

type Method = keyof ToServer;
type Params<M extends Method> = ToServer[M]["params"];
type Result<M extends Method> = Promise<ToServer[M]["result"]>;

const CRASHES_ALLOWED = 4;
const CRASH_MEMORY_MS = 180_000;

export class Connection {
  readonly log = window.createOutputChannel("Botsmith", { log: true });
  /** Why the server is not running. Undefined while it runs or starts. */
  obstacle: Obstacle | undefined;
  running = false;

  private readonly changed = new EventEmitter<void>();
  private readonly created = new EventEmitter<LanguageClient>();
  private readonly progressed = new EventEmitter<Bar>();
  readonly onDidChange = this.changed.event;
  /** Each start has a new client. Register handlers on it here. */
  readonly onClient = this.created.event;
  readonly onBar = this.progressed.event;

  private readonly setup: Setup;
  private client: LanguageClient | undefined;
  private starting = Promise.resolve();
  private crashes: number[] = [];

  constructor(context: ExtensionContext) {
    this.setup = new Setup(context, this.log);
  }

  /** What stands in the way of building or installing. */
  get obstacleToChanges(): Obstacle | undefined {
    return workspace.isTrusted ? this.obstacle : UNTRUSTED;
  }

  restart(): Promise<void> {
    this.starting = this.starting.then(() => this.start());
    return this.starting;
  }

  async mend(obstacle: Obstacle | undefined): Promise<void> {
    this.crashes = [];
    if (!this.running) this.become(false, { text: "Setting up Botsmith…" });
    await obstacle?.mend?.();
    if (!(this.running && obstacle)) await this.restart();
  }

  async installOcr(): Promise<void> {
    if (!workspace.isTrusted) throw new Error(UNTRUSTED.text);
    if (!(await this.setup.installOcr())) return;
    await this.restart();
    void tell("Text recognition is installed. Botsmith now reads scans and photos.");
  }

  async request<M extends Method>(
    method: M,
    params: Params<M>,
    token?: CancellationToken,
  ): Result<M> {
    await this.starting;
    if (!this.client || !this.running) {
      throw new Error(this.obstacle?.text ?? "Botsmith is starting again. Try once more.");
    }
    return this.client.sendRequest(method, params, ...(token ? [token] : []));
  }

  /** A request that builds, installs or starts something. */
  async change<M extends Method>(
    method: M,
    params: Params<M>,
    token?: CancellationToken,
  ): Result<M> {
    if (!workspace.isTrusted) throw new Error(UNTRUSTED.text);
    return this.request(method, params, token).finally(takeInChanges);
  }

  notify(method: string, params: object = {}): void {
    if (this.running) this.client?.sendNotification(method, params).catch(() => {});
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    await client?.dispose().catch(() => {});
  }

  private async start(): Promise<void> {
    this.become(false);
    await this.stop();
    const found = await this.setup.findServer();
    if (typeof found !== "string") return this.become(false, found);
    const client = this.createClient(found);
    this.client = client;
    this.created.fire(client);
    try {
      await client.start();
      this.become(true);
    } catch (error) {
      this.log.error(explain(error));
      this.giveUp(`${found} did not start.`);
    }
  }

  private createClient(command: string): LanguageClient {
    return new LanguageClient(
      "botsmith",
      "Botsmith",
      // Not in the workspace, where Windows would look for programs first.
      { command, options: { cwd: homedir() } },
      {
        // By name too, because VS Code gives SKILL.md and rules other language ids.
        documentSelector: [
          { scheme: "file", language: "markdown" },
          { scheme: "file", pattern: "**/*.md" },
          { scheme: "file", pattern: "**/.claude/quiz.yml" },
        ],
        initializationOptions: { botsView: true, installsOcr: this.setup.installsOcr(command) },
        outputChannel: this.log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        initializationFailedHandler: () => false,
        errorHandler: {
          error: () => ({ action: ErrorAction.Continue, handled: true }),
          closed: () => {
            if (this.running) this.crashed();
            return { action: CloseAction.DoNotRestart, handled: true };
          },
        },
        middleware: {
          handleWorkDoneProgress: (token, report, next) => {
            const value = { ...report, message: plain(report.message ?? "") };
            this.progressed.fire({ token, value });
            next(token, value);
          },
          provideRenameEdits: async (document, position, name, token, next) =>
            (await renameInBot(this, document, position, name))
              ? new WorkspaceEdit()
              : next(document, position, name, token),
          executeCommand: (name, args, next) => {
            if (name === "botsmith.newBot" && !workspace.isTrusted) throw new Error(UNTRUSTED.text);
            if (name !== "botsmith.fix") return next(name, args);
            return this.fixing(args[0], () => next(name, args));
          },
        },
      },
    );
  }

  /** Some quick fixes write to the disk, perhaps to a file that has unsaved text. */
  private async fixing(uri: string, fix: () => unknown): Promise<unknown> {
    const bot = (await this.request("botsmith/document", { uri }))?.bot;
    const work = workOn(Uri.parse(bot?.uri ?? uri).fsPath);
    try {
      return await fix();
    } finally {
      work.dispose();
    }
  }

  private crashed(): void {
    const now = Date.now();
    this.crashes = [...this.crashes.filter((time) => now - time < CRASH_MEMORY_MS), now];
    if (this.crashes.length > CRASHES_ALLOWED) {
      this.giveUp("Botsmith keeps stopping.");
    } else {
      this.become(false);
      void this.restart();
    }
  }

  private giveUp(what: string): void {
    const text = `${what} The Output panel says why, under Botsmith.`;
    this.become(false, { text, button: "Try again" });
  }

  private become(running: boolean, obstacle?: Obstacle): void {
    this.running = running;
    this.obstacle = obstacle;
    this.changed.fire();
  }
}
