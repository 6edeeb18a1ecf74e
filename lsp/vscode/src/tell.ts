import { commands, env, Uri, window } from "vscode";
import { REMEDIES } from "./messages";
import type { ActionResult } from "./protocol";

type Remedy = ActionResult["remedy"];

/** Notifications and pickers draw `[text](command:…)` as a link and `$(name)` as an icon. */
export function plain(text: string): string {
  return text.replace(/([\]$])\(/g, "$1\u200b(");
}

export function explain(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

const CLAUDE_CODE = "https://claude.com/claude-code";
const CANCELLED = -32800;
const ONE_LINE = 50;
/** VS Code cuts a notification off after this many characters. */
const MOST = 1000;

export function isCancelled(error: unknown): boolean {
  return (error as { code?: unknown }).code === CANCELLED;
}

export function remedyOf(error: unknown): Remedy {
  return (error as { data?: { remedy?: Remedy } }).data?.remedy ?? "";
}

export function showFailure(error: unknown): void {
  const remedy = remedyOf(error);
  if (remedy) void tell("", [explain(error)], remedy);
  else if (!isCancelled(error)) void notify(window.showErrorMessage, explain(error));
}

export async function tell(
  message: string,
  warnings: string[] = [],
  remedy: Remedy = "",
): Promise<void> {
  const show = warnings.length ? window.showWarningMessage : window.showInformationMessage;
  const [first = "", ...more] = warnings;
  const button = remedy && REMEDIES[remedy];
  const pressed = await notify(show, `${message} ${first}`.trim(), more, button);
  if (button && pressed === button) await applyRemedy(remedy);
}

/** It does nothing for a button that is no remedy. */
export async function applyRemedy(button: string): Promise<void> {
  if (button === "getClaude") await env.openExternal(Uri.parse(CLAUDE_CODE));
  if (button === "openClaude") await commands.executeCommand("botsmith.bots.launchClaude");
  if (button === "getOcr") await commands.executeCommand("botsmith.installOcr");
}

/** Nothing is out of the user's reach: what does not fit is behind a button. */
async function notify(
  show: typeof window.showInformationMessage,
  text: string,
  more: string[] = [],
  button = "",
): Promise<string | undefined> {
  const all = more.length || text.length > MOST ? "Show All" : "";
  const buttons = [button, all].filter(Boolean);
  // A notification with no button shows only its first line.
  if (!buttons.length && text.length > ONE_LINE) buttons.push("OK");
  const pressed = await show(plain(text), ...buttons);
  if (!all || pressed !== all) return pressed;
  const detail = [text, ...more].join("\n\n");
  return show("Botsmith", { modal: true, detail }, ...[button].filter(Boolean));
}
