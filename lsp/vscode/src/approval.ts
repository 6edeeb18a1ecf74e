// The answer to `botsmith/approve`: the files in a tab, then a modal question.
import { type CancellationToken, type Uri, window, workspace } from "vscode";
import type { Pressed } from "./messages";
import { Panel } from "./panel";
import type { ApprovalRequest } from "./protocol";
import type { Connection } from "./server/connection";

/** Null if the user closed the tab without deciding. */
export type Verdict = boolean | "without" | null;

export function approve(
  extension: Uri,
  connection: Connection,
  review: ApprovalRequest,
  token: CancellationToken,
): Promise<Verdict> {
  if (!workspace.isTrusted) return Promise.resolve(null);
  return new Promise((resolve) => {
    let answer: Verdict = null;
    const decide = async (button: Pressed) => {
      if (button === "install") answer = await confirm(review);
      else answer = button === "without" && "without";
      if (answer !== null) panel.close();
    };
    const panel = new Panel(extension, `Review ${review.skill}`, {
      ready: () => panel.post({ type: "review", review }),
      read: (path) => connection.request("botsmith/skillFile", { id: review.id, path }),
      hear: (message) => (message.type === "press" ? decide(message.button) : undefined),
      closed: () => resolve(answer),
    });
    panel.closeAt(token.onCancellationRequested, connection.onDidChange);
  });
}

async function confirm(review: ApprovalRequest): Promise<boolean | null> {
  // The first button is the one that Enter presses.
  const no = { title: review.buttons.no };
  const yes = { title: review.buttons.yes };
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
