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

export class Setup {
  private lastFailure = "";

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

  private offer(): Obstacle {
    if (!workspace.isTrusted) return UNTRUSTED;
    return {
      text:
        this.lastFailure ||
        "Botsmith has to be set up once. It downloads the libraries that it needs, and Python if you have none, into this extension's own folder, and changes nothing else.",
      button: "Set up Botsmith",
      mend: () => this.install(),
    };
  }

  private install(): Thenable<void> {
    const title = "Setting up Botsmith. This takes a minute or two.";
    const options = { title, location: ProgressLocation.Notification, cancellable: true };
    return window.withProgress(options, async (_, token) => {
      const stop = new AbortController();
      token.onCancellationRequested(() => stop.abort());
      this.lastFailure = "";
      try {
        await new PrivateCopy(this.context).install(stop.signal);
      } catch (error) {
        if (stop.signal.aborted) return;
        this.log.error(explain(error));
        this.log.show(true);
        this.lastFailure =
          "The set-up failed, and the Output panel says why. Check your internet connection and free space, then try again.";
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
