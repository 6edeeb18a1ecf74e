// Botsmith changes files on disk. Text that is still unsaved would then clash with its change.
import { existsSync } from "node:fs";
import { sep } from "node:path";
import { commands, type Disposable, TabInputText, Uri, window, workspace } from "vscode";

const inWork: string[] = [];

export function holds(folder: string, path: string): boolean {
  return `${Uri.file(path).fsPath}${sep}`.startsWith(`${Uri.file(folder).fsPath}${sep}`);
}

export async function saveIn(...folders: string[]): Promise<void> {
  for (const document of workspace.textDocuments) {
    const { isDirty, uri } = document;
    if (!isDirty || uri.scheme !== "file" || !folders.some((f) => holds(f, uri.fsPath))) continue;
    if (!(await document.save()) && document.isDirty) {
      throw new Error(`${uri.fsPath} could not be saved. Save or close it, then try again.`);
    }
  }
}

/** Until this is disposed of, `saveWork` saves what is typed in these folders. */
export function workOn(...folders: string[]): Disposable {
  inWork.push(...folders);
  return {
    dispose() {
      for (const folder of folders) inWork.splice(inWork.indexOf(folder), 1);
    },
  };
}

/** Call it before each reply: the user may have typed while the question was open. */
export function saveWork(): Promise<void> {
  return saveIn(...inWork);
}

/** For work that writes when it is ready, with no question before at which to save. */
export function saveAsTyped(...folders: string[]): Disposable {
  return workspace.onDidChangeTextDocument(({ document }) => {
    const { isDirty, uri } = document;
    if (!isDirty || document !== window.activeTextEditor?.document) return;
    if (uri.scheme !== "file" || !folders.some((folder) => holds(folder, uri.fsPath))) return;
    // A plain save may format, and so trim the space that was just typed.
    void commands.executeCommand("workbench.action.files.saveWithoutFormatting");
  });
}

/** Saving in the tab of a file that was moved or removed would bring that file back. */
export async function closeGone(...folders: string[]): Promise<void> {
  const isGone = ({ scheme, fsPath }: Uri) =>
    scheme === "file" && folders.some((folder) => holds(folder, fsPath)) && !existsSync(fsPath);
  const tabs = window.tabGroups.all
    .flatMap((group) => group.tabs)
    .filter(({ input, isDirty }) => !isDirty && input instanceof TabInputText && isGone(input.uri));
  if (tabs.length) await window.tabGroups.close(tabs, true);
}
