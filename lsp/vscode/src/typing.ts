// A question that opened in the middle of a sentence would take its keys, and Enter would answer it.
import { setTimeout } from "node:timers/promises";
import { type Disposable, window, workspace } from "vscode";

const PAUSE_MS = 2000;
let lastKey = 0;

export function noteKeys(): Disposable {
  return workspace.onDidChangeTextDocument(({ document }) => {
    if (document.isDirty && document === window.activeTextEditor?.document) lastKey = Date.now();
  });
}

/** Call it before anything takes the keyboard at a moment that the user did not choose. */
export async function pauseInTyping(): Promise<void> {
  while (Date.now() - lastKey < PAUSE_MS) await setTimeout(PAUSE_MS / 10);
}
