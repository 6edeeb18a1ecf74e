// A tab that shows one of our web pages.
import { randomUUID } from "node:crypto";
import { type Disposable, Uri, ViewColumn, type WebviewPanel, window } from "vscode";
import type { FromPage, ToPage } from "./messages";
import { explain, showFailure } from "./tell";

interface Host {
  /** The page has loaded, or loaded again, and needs its state. */
  ready(): void;
  /** The tab has come to the front again. */
  shown?(): void;
  read?(path: string): Promise<string>;
  hear(message: FromPage): Promise<unknown> | undefined;
  closed(): void;
}

export class Panel {
  private readonly tab: WebviewPanel;
  private open = true;
  private readonly listeners: Disposable[] = [];

  /** `place` is the type of a new tab, or a tab that VS Code has restored. */
  constructor(
    extension: Uri,
    title: string,
    host: Host,
    place: string | WebviewPanel = "botsmith",
  ) {
    const dist = Uri.joinPath(extension, "dist");
    const options = { enableScripts: true, localResourceRoots: [dist] };
    this.tab =
      typeof place === "string"
        ? window.createWebviewPanel(place, title, ViewColumn.Active, {
            ...options,
            retainContextWhenHidden: true,
          })
        : place;
    this.tab.webview.options = options;
    this.tab.onDidChangeViewState(() => this.tab.active && host.shown?.());
    this.tab.iconPath = Uri.joinPath(extension, "media", "bot.svg");
    this.tab.onDidDispose(() => {
      this.open = false;
      for (const listener of this.listeners) listener.dispose();
      host.closed();
    });
    this.tab.webview.onDidReceiveMessage(async (message: FromPage) => {
      if (message.type === "ready") host.ready();
      else if (message.type === "read") {
        const text = await host.read?.(message.path).catch(explain);
        this.post({ type: "file", path: message.path, text: text ?? "" });
      } else await host.hear(message)?.catch(showFailure);
    });
    const { webview } = this.tab;
    const address = (name: string) => webview.asWebviewUri(Uri.joinPath(dist, name));
    const nonce = randomUUID();
    const policy = [
      "default-src 'none'",
      `style-src ${webview.cspSource}`,
      `script-src 'nonce-${nonce}'`,
      "base-uri 'none'",
      "form-action 'none'",
    ];
    webview.html = `<!DOCTYPE html>
      <html lang="en">
        <head>
          <meta charset="utf-8">
          <meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
          <meta name="viewport" content="width=device-width, initial-scale=1">
          <link rel="stylesheet" href="${address("page.css")}">
        </head>
        <body><script nonce="${nonce}" src="${address("page.js")}"></script></body>
      </html>`;
  }

  post(message: ToPage): void {
    if (this.open) void this.tab.webview.postMessage(message);
  }

  reveal(): void {
    if (this.open) this.tab.reveal();
  }

  closeAt(...events: ((listener: () => void) => Disposable)[]): void {
    this.listeners.push(...events.map((event) => event(() => this.close())));
  }

  close(): void {
    this.tab.dispose();
  }
}
