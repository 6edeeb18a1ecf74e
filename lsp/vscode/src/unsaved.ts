// Botsmith changes files on disk. Text that is still unsaved would then clash with its change.
import { sep } from "node:path";
import { type Disposable, Uri, workspace } from "vscode";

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
