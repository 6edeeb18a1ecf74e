// Which botsmith-lsp runs, and what the user can do when there is none.
import { homedir } from "node:os";
import { isAbsolute } from "node:path";
import {
  commands,
  type ExtensionContext,
  type LogOutputChannel,
  ProgressLocation,
  window,
  workspace,
} from "vscode";
import type { Notice } from "../messages";
import { explain } from "../tell";
import { PrivateCopy } from "./copy";
import { isProgram, onPath } from "./programs";

/** Why the server is not running. After `mend`, another start is tried. */
export interface Obstacle extends Notice {
  mend?: () => Thenable<unknown>;
}

export const UNTRUSTED: Obstacle = {
  text: "Botsmith builds and installs nothing in Restricted Mode. Trust this folder, or use a window with no folder open.",
  button: "Manage trust",
  mend: () => commands.executeCommand("workbench.trust.manage"),
};

const SEE_WHY =
  "the Output panel says why. Check your internet connection and free space, then try again.";

export class Setup {
  private lastFailure = "";
  private addingOcr: Promise<boolean> | undefined;

  constructor(
    private readonly context: ExtensionContext,
    private readonly log: LogOutputChannel,
  ) {}

  async findServer(): Promise<string | Obstacle> {
    // The setting has machine scope, so VS Code ignores a workspace's value.
    const named = workspace.getConfiguration("botsmith").get("serverPath", "").trim();
    if (named) return checked(named);
    return onPath("botsmith-lsp")[0] ?? new PrivateCopy(this.context).find() ?? this.offer();
  }

  /** A Botsmith that the user installed is theirs to add to. */
  installsOcr(server: string): boolean {
    return server === new PrivateCopy(this.context).find();
  }

  /** False if it was cancelled, or is under way already. */
  async installOcr(): Promise<boolean> {
    if (this.addingOcr) return false;
    const failure = `Text recognition could not be installed, and ${SEE_WHY}`;
    this.addingOcr = this.install("Installing text recognition.", true);
    return this.addingOcr
      .catch(() => Promise.reject(new Error(failure)))
      .finally(() => {
        this.addingOcr = undefined;
      });
  }

  private offer(): Obstacle {
    if (!workspace.isTrusted) return UNTRUSTED;
    return {
      text:
        this.lastFailure ||
        "Botsmith has to be set up once. It downloads the libraries that it needs, and Python if you have none, into this extension's own folder, and changes nothing else.",
      button: "Set up Botsmith",
      mend: () => this.setUp(),
    };
  }

  private async setUp(): Promise<void> {
    this.lastFailure = "";
    const install = (withOcr: boolean) => this.install("Setting up Botsmith.", withOcr);
    // After an upgrade it still reads scans, unless just that is what cannot be installed.
    const { hadOcr } = new PrivateCopy(this.context);
    await (hadOcr ? install(true).catch(() => install(false)) : install(false)).catch(() => {
      this.lastFailure = `The set-up failed, and ${SEE_WHY}`;
    });
  }

  /** False if it was cancelled. */
  private async install(what: string, withOcr: boolean): Promise<boolean> {
    const title = `${what} This takes a minute or two.`;
    const options = { title, location: ProgressLocation.Notification, cancellable: true };
    return window.withProgress(options, async (_, token) => {
      const stop = new AbortController();
      token.onCancellationRequested(() => stop.abort());
      try {
        await new PrivateCopy(this.context).install(stop.signal, withOcr);
        return true;
      } catch (error) {
        if (stop.signal.aborted) return false;
        this.log.error(explain(error));
        this.log.show(true);
        throw error;
      }
    });
  }
}

function checked(named: string): string | Obstacle {
  const path = named.replace(/^~(?=[\\/])/, homedir);
  if (isAbsolute(path) && isProgram(path)) return path;
  return {
    text: `The setting botsmith.serverPath is ${named}, which is not the full path of a program. Correct it or empty it.`,
    button: "Open the setting",
    mend: () => commands.executeCommand("workbench.action.openSettings", "botsmith.serverPath"),
  };
}
