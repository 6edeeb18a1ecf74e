// The answer to `botsmith/approve`: the skill's files in a tab, then a modal question.
import { type CancellationToken, type Uri, window, workspace } from "vscode";
import { Panel } from "./panel";
import type { ApprovalRequest } from "./protocol";
import type { Connection } from "./server/connection";

/** True or false as the user decided. Null if they closed the tab, and the request waits. */
export function approve(
  extension: Uri,
  connection: Connection,
  review: ApprovalRequest,
  token: CancellationToken,
): Promise<boolean | null> {
  if (!workspace.isTrusted) return Promise.resolve(null);
  return new Promise((resolve) => {
    let answer: boolean | null = null;
    const decide = async (install: boolean) => {
      answer = install ? await confirm(review) : false;
      if (answer !== null) panel.close();
    };
    const panel = new Panel(extension, `Review ${review.skill}`, {
      ready: () => panel.post({ type: "review", review }),
      read: (path) => connection.request("botsmith/skillFile", { id: review.id, path }),
      hear: (message) =>
        message.type === "press" ? decide(message.button === "install") : undefined,
      closed: () => resolve(answer),
    });
    panel.closeAt(token.onCancellationRequested, connection.onDidChange);
  });
}

async function confirm(review: ApprovalRequest): Promise<boolean | null> {
  // The first button is the one that Enter presses.
  const no = { title: "Don't Install" };
  const yes = { title: "Install" };
  const back = { title: "Keep Reading", isCloseAffordance: true };
  const detail = `${review.headline}\n\n${review.summary}`;
  const pressed = await window.showWarningMessage(
    review.question,
    { modal: true, detail },
    no,
    yes,
    back,
  );
  return pressed === yes || (pressed === no ? false : null);
}
