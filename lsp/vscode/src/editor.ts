// What the editor shows beyond standard LSP: outside material, and the always-on size.
import {
  commands,
  Disposable,
  OverviewRulerLane,
  Range,
  StatusBarAlignment,
  type TextEditor,
  ThemeColor,
  window,
} from "vscode";
import type { DocumentFacts } from "./protocol";
import type { Connection } from "./server/connection";
import { plain } from "./tell";

export async function markSelection(): Promise<void> {
  const editor = window.activeTextEditor;
  if (!editor) return;
  const [start, end] = [editor.selection.start, editor.selection.end].map(
    ({ line, character }) => ({ line, character }),
  );
  await commands.executeCommand("botsmith.markUntrusted", editor.document.uri.toString(), {
    start,
    end,
  });
}

export function decorateEditors(connection: Connection): Disposable {
  const colour = new ThemeColor("botsmith.untrustedBackground");
  const tint = window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: colour,
    overviewRulerColor: colour,
    overviewRulerLane: OverviewRulerLane.Left,
  });
  const status = window.createStatusBarItem("botsmith.alwaysOn", StatusBarAlignment.Right, 200);
  status.name = "Botsmith: what the bot reads at the start";

  function showSize(bot: DocumentFacts["bot"] | undefined): void {
    if (!bot) {
      status.hide();
      return;
    }
    const { label, characters, limit } = bot.alwaysOn;
    const over = characters > limit;
    status.text = `$(robot) Reads ${plain(label)} at the start`;
    status.tooltip = `What this bot reads at the start of every conversation: ${characters.toLocaleString()} characters. Claude Code warns above ${limit.toLocaleString()}.`;
    status.backgroundColor = over ? new ThemeColor("statusBarItem.warningBackground") : undefined;
    status.show();
  }

  async function decorate(editor: TextEditor): Promise<void> {
    const { uri, version } = editor.document;
    const facts = await connection
      .request("botsmith/document", { uri: uri.toString() })
      .catch(() => null);
    if (version !== editor.document.version) return;
    const ranges = facts?.blocks.map(
      ({ range }) => new Range(range.start.line, 0, range.end.line, 0),
    );
    editor.setDecorations(tint, ranges ?? []);
    if (editor !== window.activeTextEditor) return;
    showSize(facts?.bot);
    await commands.executeCommand("setContext", "botsmith.isChecked", Boolean(facts));
  }

  function update(): void {
    const editors = window.visibleTextEditors.filter(
      ({ document }) => document.uri.scheme === "file",
    );
    if (!editors.some((editor) => editor === window.activeTextEditor)) status.hide();
    for (const editor of editors) void decorate(editor);
  }

  return Disposable.from(
    tint,
    status,
    connection.onClient((client) => client.onNotification("botsmith/didCheck", update)),
    connection.onDidChange(update),
    window.onDidChangeActiveTextEditor(update),
    window.onDidChangeVisibleTextEditors(update),
  );
}
