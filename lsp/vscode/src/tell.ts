import { window } from "vscode";

/** Notifications and pickers draw `[text](command:…)` as a link and `$(name)` as an icon. */
export function plain(text: string): string {
  return text.replace(/([\]$])\(/g, "$1\u200b(");
}

export function explain(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

const CANCELLED = -32800;

export function showFailure(error: unknown): void {
  if ((error as { code?: unknown }).code !== CANCELLED) {
    void window.showErrorMessage(plain(explain(error)));
  }
}
