// Botsmith changes files on disk. Text that is still unsaved would then clash with its change.
// So it is saved first, and what is typed after that is merged with the change.
import { existsSync, readFileSync, utimesSync } from "node:fs";
import { basename, sep } from "node:path";
import {
  commands,
  Disposable,
  EndOfLine,
  Range,
  TabInputText,
  type TextDocument,
  Uri,
  WorkspaceEdit,
  window,
  workspace,
} from "vscode";
import type { MergedText, MergeParams } from "./protocol";
import { showFailure, tell } from "./tell";

interface Followed {
  /** The last text that the editor and the disk had in common. */
  saved: string;
  /** The editor's latest texts. One of these on disk is a save of its own. */
  since: string[];
}

const TEXTS_KEPT = 50;
const inWork: string[] = [];
const followed = new Map<TextDocument, Followed>();
let merge: ((texts: MergeParams) => Promise<MergedText>) | undefined;
let merging = Promise.resolve();

export function holds(folder: string, path: string): boolean {
  return `${Uri.file(path).fsPath}${sep}`.startsWith(`${Uri.file(folder).fsPath}${sep}`);
}

function isIn(folders: string[], { scheme, fsPath }: Uri): boolean {
  return scheme === "file" && folders.some((folder) => holds(folder, fsPath));
}

export function followTyping(merger: typeof merge): Disposable {
  merge = merger;
  return Disposable.from(
    workspace.onDidOpenTextDocument(follow),
    workspace.onDidCloseTextDocument((document) => followed.delete(document)),
    workspace.onDidSaveTextDocument((document) => writtenTo(document)),
    workspace.onDidChangeTextDocument(({ document }) => {
      const state = followed.get(document);
      if (!state) return;
      state.since = [...state.since.slice(-TEXTS_KEPT), document.getText()];
      writtenTo(document);
      void takeInChanges();
    }),
  );
}

/** Until this is disposed of, what is typed in these folders is kept in step with the disk. */
export function workOn(...folders: string[]): Disposable {
  inWork.push(...folders);
  workspace.textDocuments.forEach(follow);
  return new Disposable(() => {
    for (const folder of folders) inWork.splice(inWork.indexOf(folder), 1);
    void takeInChanges();
  });
}

/** Call it before each reply: the user may have typed while the question was open. */
export function saveWork(): Promise<void> {
  return saveIn(...inWork);
}

export async function saveIn(...folders: string[]): Promise<void> {
  await takeInChanges();
  for (const document of workspace.textDocuments) {
    if (!document.isDirty || !isIn(folders, document.uri)) continue;
    if (!(await save(document))) {
      throw new Error(`${document.fileName} could not be saved. Save or close it, then try again.`);
    }
  }
}

/** Call it whenever the server may have written. */
export function takeInChanges(): Promise<void> {
  merging = merging.then(async () => {
    for (const document of followed.keys()) await takeIn(document).catch(showFailure);
  });
  return merging;
}

function follow(document: TextDocument): void {
  if (followed.has(document) || !isIn(inWork, document.uri)) return;
  const saved = onDisk(document);
  if (saved !== undefined) followed.set(document, { saved, since: [document.getText()] });
}

/** As the editor would hold it. Undefined if the file is gone, or is no UTF-8. */
function onDisk({ fileName, eol }: TextDocument): string | undefined {
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(fileName));
    return text.replace(/\r\n?|\n/g, eol === EndOfLine.CRLF ? "\r\n" : "\n");
  } catch {
    return undefined;
  }
}

/** The text on disk, if it is news to the editor. A file is empty for a moment while it is saved. */
function writtenTo(document: TextDocument): string | undefined {
  const state = followed.get(document);
  const written = state && onDisk(document);
  if (!state || !written || written === state.saved) return undefined;
  const place = state.since.lastIndexOf(written);
  if (place < 0) return written;
  Object.assign(state, { saved: written, since: state.since.slice(place) });
  return undefined;
}

async function takeIn(document: TextDocument): Promise<void> {
  const state = followed.get(document);
  const written = writtenTo(document);
  if (!written && !isIn(inWork, document.uri)) followed.delete(document);
  // VS Code reads a file again by itself if nothing was typed, though a key may yet come first.
  if (!state || !written || !merge || !document.isDirty) return;
  const { version, uri } = document;
  const { edits, hasBoth } = await merge({
    saved: state.saved,
    typed: document.getText(),
    written,
  });
  const edit = new WorkspaceEdit();
  for (const { range, text } of edits) {
    const { start, end } = range;
    edit.replace(uri, new Range(start.line, start.character, end.line, end.character), text);
  }
  // A key that came in between starts another try.
  if (version !== document.version || !(await workspace.applyEdit(edit))) return;
  state.saved = written;
  if (hasBoth) {
    const name = basename(uri.fsPath);
    void tell("", [`You and Botsmith changed the same lines of ${name}. It has both: keep one.`]);
  }
  if (onDisk(document) === written) await saveOver(document);
}

async function saveOver(document: TextDocument): Promise<void> {
  // VS Code refuses to save over a file that is newer than the one it read, and has no other way.
  utimesSync(document.fileName, new Date(), new Date(1980, 0, 2));
  await save(document);
}

/** Whether it was written. VS Code's own answer is no if a key came meanwhile. */
async function save(document: TextDocument): Promise<boolean> {
  const before = onDisk(document);
  const isSaved = () => !document.isDirty || onDisk(document) !== before;
  // A plain save may format, and so trim the space that was just typed.
  if (document === window.activeTextEditor?.document) {
    await commands.executeCommand("workbench.action.files.saveWithoutFormatting");
  }
  return isSaved() || (await document.save()) || isSaved();
}

/** Saving in the tab of a file that was moved or removed would bring that file back. */
export async function closeGone(...folders: string[]): Promise<void> {
  const isGone = (uri: Uri) => isIn(folders, uri) && !existsSync(uri.fsPath);
  const tabs = window.tabGroups.all
    .flatMap((group) => group.tabs)
    .filter(({ input, isDirty }) => !isDirty && input instanceof TabInputText && isGone(input.uri));
  if (tabs.length) await window.tabGroups.close(tabs, true);
}
