import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import type { Reply } from "../src/messages";
import type { AskStep } from "../src/protocol";
import { Transcript } from "../src/transcript";
import { asking, done } from "./steps";

function after(step: AskStep, reply: Reply): Transcript {
  const transcript = new Transcript();
  transcript.add({ step, reply });
  return transcript;
}

test("a reply shows at once, and counts only when a server has taken it", () => {
  const transcript = after(asking("Job?", { notes: ["Hello."] }), "Refunds");
  const said = [
    { who: "note", text: "Hello." },
    { who: "question", text: "Job?" },
    { who: "user", text: "Refunds" },
  ];
  deepEqual([transcript.said, transcript.begun], [said, false]);

  equal(transcript.settle(true, asking("Name?")), null);

  deepEqual([transcript.said, transcript.begun], [said, true]);
});

test("a reply is shown as the user saw it", () => {
  const shown = (more: Partial<AskStep>, reply: Reply) =>
    after(asking("Which?", more), reply).said.at(-1)?.text;
  const choices = [{ value: "site", label: "The whole site", detail: "" }];

  equal(shown({ kind: "choice", choices, default: "site" }, ""), "The whole site");
  equal(shown({ kind: "sources" }, ["C:\\a\\b.md", "https://a.test/b"]), "b.md\nhttps://a.test/b");
  equal(shown({ kind: "ticks", choices }, []), "Skipped");
});

test("a reply that was not taken is offered once, when its question comes", () => {
  const transcript = after(asking("Job?"), "Refunds");
  equal(transcript.replyTo(asking("Job?")), "Refunds");
  equal(transcript.replyTo(done("")), undefined);

  equal(transcript.settle(false, asking("Go on?")), null);
  deepEqual(transcript.said, []);
  transcript.add({ step: asking("Go on?"), reply: "No" });

  equal(transcript.settle(true, asking("Job?")), "Refunds");
  equal(transcript.settle(true, asking("Job?")), null);
});
