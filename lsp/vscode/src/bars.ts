// Progress bars that can be cancelled.
import { type Disposable, ProgressLocation, window } from "vscode";
import type { Bar, Connection } from "./server/connection";
import { plain } from "./tell";

/** A step that is over sooner shows no progress. */
const QUICK_MS = 400;

/** VS Code puts a server's progress in the status bar, where it has no Cancel button. */
export function showBars(connection: Connection): Disposable {
  let current: { token: Bar["token"]; report(message?: string): void; end(): void } | undefined;

  function begin(token: Bar["token"], title: string): void {
    let latest: string | undefined;
    const options = { title, location: ProgressLocation.Notification, cancellable: true };
    const timer = setTimeout(() => {
      void window.withProgress(options, (bar, cancel) => {
        cancel.onCancellationRequested(() =>
          connection.notify("window/workDoneProgress/cancel", { token }),
        );
        bar.report({ message: latest });
        return new Promise<void>((end) => {
          current = { token, end, report: (message) => bar.report({ message }) };
        });
      });
    }, QUICK_MS);
    const report = (message?: string) => {
      latest = message;
    };
    current = { token, report, end: () => clearTimeout(timer) };
  }

  const listener = connection.onBar(({ token, value }) => {
    if (value.kind === "begin" && !current) begin(token, plain(value.title));
    else if (token === current?.token) {
      if (value.kind === "report") return current.report(value.message);
      current.end();
      current = undefined;
    }
  });
  return {
    dispose() {
      listener.dispose();
      current?.end();
    },
  };
}
