// The answer to `botsmith/ask`: one question of an action, in VS Code's own pickers if one fits.
import { type CancellationToken, type Uri, window } from "vscode";
import { type Reply, typedSources } from "./messages";
import { Panel } from "./panel";
import type { AskStep } from "./protocol";
import type { Connection } from "./server/connection";
import { applyRemedy, plain } from "./tell";

const LONGEST_TITLE = 70;
const LONGEST_LINE = 90;
const LONGEST_TAB = 30;

/** Null if the user pressed Escape, or closed the tab. */
export async function ask(
  extension: Uri,
  connection: Connection,
  step: AskStep,
  token: CancellationToken,
): Promise<Reply | null> {
  if (!fitsPicker(step)) return askInTab(extension, connection, step, token);
  const common = { title: plain(step.question), ignoreFocusOut: true };
  const help = plain(step.error || step.help);
  if (step.kind === "sources") return askSources(common.title, help);
  if (step.kind === "line") {
    return (await window.showInputBox({ ...common, prompt: help, value: step.default })) ?? null;
  }
  const items = step.choices.map(({ value, label, detail }) => ({
    value,
    label: plain(label),
    detail: plain(detail),
  }));
  const options = { ...common, placeHolder: help, matchOnDetail: true };
  if (step.kind === "choice") return (await window.showQuickPick(items, options))?.value ?? null;
  const ticked = await window.showQuickPick(items, { ...options, canPickMany: true });
  return ticked?.map((item) => item.value) ?? null;
}

/** A picker has one line for each text, and cuts off the rest. */
function fitsPicker({ kind, question, notes, choices, path, error, help }: AskStep): boolean {
  if (kind === "text" || notes.length || question.length > LONGEST_TITLE) return false;
  if (kind === "line") return !choices.length && !path;
  const lines = [help, ...choices.flatMap(({ label, detail }) => [label, detail])];
  return !error && lines.every((line) => line.length <= LONGEST_LINE);
}

function askInTab(
  extension: Uri,
  connection: Connection,
  step: AskStep,
  token: CancellationToken,
): Promise<Reply | null> {
  return new Promise((resolve) => {
    let reply: Reply | null = null;
    const panel = new Panel(
      extension,
      step.question.length > LONGEST_TAB ? "Botsmith asks" : step.question,
      {
        ready: () => panel.post({ type: "question", step }),
        hear: async (message) => {
          if (message.type === "unsent") return;
          if (message.type === "pick") {
            panel.post({ type: "picked", paths: await pickPaths(message.folders, message.many) });
            return panel.reveal();
          }
          if (message.type === "reply") reply = message.reply;
          panel.close();
          if (message.type === "press") await applyRemedy(message.button);
        },
        closed: () => resolve(reply),
      },
    );
    panel.closeAt(token.onCancellationRequested, connection.onDidChange);
  });
}

async function askSources(title: string, help: string): Promise<string[] | null> {
  const link = { label: "$(link) Paste a link…" };
  const files = { label: "$(file) Choose files…" };
  const folder = { label: "$(folder) Choose a folder…" };
  const options = { title, ignoreFocusOut: true };
  const way = await window.showQuickPick([link, files, folder], { ...options, placeHolder: help });
  if (way === link) {
    const typed = await window.showInputBox({ ...options, prompt: help, placeHolder: "https://" });
    return typed?.trim() ? typedSources(typed) : null;
  }
  const paths = way ? await pickPaths(way === folder) : [];
  return paths.length ? paths : null;
}

/** Only macOS can offer files and folders in one dialog. */
export async function pickPaths(folders: boolean, many = true): Promise<string[]> {
  const picked = await window.showOpenDialog({
    canSelectFiles: !folders,
    canSelectFolders: folders,
    canSelectMany: many,
    openLabel: many ? "Add" : "Choose",
  });
  return picked?.map((uri) => uri.fsPath) ?? [];
}
