import { window } from "vscode";

/** Notifications and pickers draw `[text](command:…)` as a link and `$(name)` as an icon. */
export function plain(text: string): string {
  return text.replace(/([\]$])\(/g, "$1\u200b(");
}

export function explain(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

const CANCELLED = -32800;
const ONE_LINE = 50;
/** VS Code cuts a notification off after this many characters. */
const MOST = 1000;

export function isCancelled(error: unknown): boolean {
  return (error as { code?: unknown }).code === CANCELLED;
}

export function showFailure(error: unknown): void {
  if (!isCancelled(error)) {
    const text = explain(error);
    void window.showErrorMessage(plain(text), ...unfolding(text));
  }
}

/** A notification with no button shows only its first line. */
function unfolding(text: string): string[] {
  return text.length > ONE_LINE ? ["OK"] : [];
}

export async function tell(message: string, warnings: string[] = []): Promise<void> {
  if (!warnings.length) {
    return void window.showInformationMessage(plain(message), ...unfolding(message));
  }
  const text = `${message} ${warnings[0]}`.trim();
  const all = warnings.length > 1 || text.length > MOST ? "Show All" : undefined;
  const pressed = await window.showWarningMessage(plain(text), ...(all ? [all] : unfolding(text)));
  if (!all || pressed !== all) return;
  await window.showWarningMessage(message, { modal: true, detail: warnings.join("\n\n") });
}
