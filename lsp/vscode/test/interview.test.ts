import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settled } from "node:timers/promises";
import { Interview } from "../src/interview";
import type { Notice, Step } from "../src/messages";
import type { BotEntry, Turn } from "../src/protocol";
import { asking, done, previewing } from "./steps";

const JOB = asking("Job?", { notes: ["Hello."] });

/** An interview whose server is played by the test. */
class Stage {
  readonly sent: object[] = [];
  readonly built: BotEntry[] = [];
  obstacle: Notice | undefined;
  private running = false;
  private readonly waiting: { resolve(turn: Turn): void; reject(error: Error): void }[] = [];
  readonly interview = new Interview({
    opening: () => JOB,
    running: () => this.running,
    obstacle: () => this.obstacle,
    start: (resume) => this.request({ resume }),
    reply: (params) => this.request(params),
    glance: async () => null,
    explain: String,
    show: () => {},
    built: (bot) => this.built.push(bot),
  });

  get replies(): string[] {
    return this.interview.state.said.filter(({ who }) => who === "user").map(({ text }) => text);
  }

  serverRuns(running: boolean): void {
    this.running = running;
    this.interview.connect();
  }

  /** Answer the oldest request that has no answer yet. */
  async answer(step: Step | Error, said: Turn["said"] = null): Promise<void> {
    const request = this.waiting.shift();
    if (step instanceof Error) request?.reject(step);
    else request?.resolve({ step: structuredClone(step), bot: null, sources: [], said });
    await settled();
  }

  private request(params: object): Promise<Turn> {
    this.sent.push(params);
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }
}

/** The job is given, and the server has come back with `step`. */
async function standingAt(step: Step): Promise<Stage> {
  const stage = new Stage();
  stage.serverRuns(true);
  await stage.answer(JOB);
  void stage.interview.reply("Refunds");
  await stage.answer(step);
  stage.sent.length = 0;
  return stage;
}

/** The server stops in the middle of a reply, and the next one comes back with `step`. */
async function crashOn(stage: Stage, reply: string, step: Step): Promise<void> {
  void stage.interview.reply(reply);
  stage.serverRuns(false);
  await stage.answer(new Error("The connection is gone."));
  stage.serverRuns(true);
  await stage.answer(step);
}

test("a reply typed before the server runs is sent once it does", async () => {
  const stage = new Stage();
  await stage.interview.reply("Refunds");
  deepEqual(stage.sent, []);

  stage.serverRuns(true);
  await stage.answer(JOB);
  await stage.answer(asking("Name?"));

  deepEqual(stage.sent, [{ resume: false }, { reply: "Refunds" }]);
  deepEqual(stage.replies, ["Refunds"]);
});

test("such a reply never answers another question", async () => {
  const stage = new Stage();
  await stage.interview.reply("Refunds");
  stage.serverRuns(true);
  await stage.answer(asking("Go on with the last bot?"));
  void stage.interview.reply("fresh");
  await stage.answer(JOB);

  deepEqual(stage.sent, [{ resume: false }, { reply: "fresh" }]);
  equal(stage.interview.state.draft, "Refunds");
});

test("nothing is sent while an obstacle stands", () => {
  const stage = new Stage();
  stage.obstacle = { text: "Restricted Mode", button: "Manage trust" };
  stage.serverRuns(true);

  deepEqual([stage.sent, stage.interview.state.notice], [[], stage.obstacle]);
});

test("a refused reply goes back into the form", async () => {
  const stage = await standingAt(asking("Name?"));
  void stage.interview.reply("///");
  await stage.answer(asking("Name?", { error: "Use a letter." }));

  deepEqual([stage.interview.state.draft, stage.replies], ["///", ["Refunds"]]);
});

test("a reply lost in a crash is offered and not sent, and nobody greets twice", async () => {
  const stage = await standingAt(asking("Name?"));

  await crashOn(stage, "Desk", asking("Name?", { notes: ["Hello.", "Read again."] }));

  deepEqual(stage.sent, [{ reply: "Desk" }, { resume: true }]);
  const { draft, step, notice } = stage.interview.state;
  deepEqual([draft, step?.notes, notice], ["Desk", ["Read again."], null]);
});

test("a reply that was saved before a crash stays said", async () => {
  const stage = await standingAt(asking("Name?"));

  await crashOn(stage, "Desk", previewing());

  deepEqual([stage.interview.state.draft, stage.replies], [null, ["Refunds", "Desk"]]);
});

test("Build, pressed while no server ran, is never replayed on a new preview", async () => {
  const stage = await standingAt(previewing());
  stage.serverRuns(false);
  await stage.interview.reply("build");
  stage.serverRuns(true);
  await stage.answer(previewing());

  deepEqual(stage.sent, [{ resume: true }]);
  equal(stage.interview.state.step?.type, "preview");
});

test("a failure is shown, and trying again goes on from the saved answers", async () => {
  const stage = await standingAt(asking("Name?"));
  void stage.interview.reply("Desk");
  await stage.answer(new Error("The disk is full."));
  equal(stage.interview.state.notice?.text, "Error: The disk is full.");

  stage.interview.connect();

  deepEqual(stage.sent, [{ reply: "Desk" }, { resume: true }]);
});

test("a built bot is announced, outlasts the server, and the next starts afresh", async () => {
  const stage = await standingAt(done("/bots/desk"));
  stage.serverRuns(false);
  stage.serverRuns(true);
  deepEqual([stage.built, stage.sent], [[{ name: "desk", path: "/bots/desk", title: "Desk" }], []]);

  stage.interview.again();

  deepEqual([stage.sent, stage.replies], [[{ resume: false }], []]);
});

test("Back shows the conversation as the server now has it", async () => {
  const stage = await standingAt(asking("Name?"));
  void stage.interview.reply("Desk");
  await stage.answer(asking("Tone?"));

  void stage.interview.back();
  await stage.answer(asking("Name?"), [{ question: "Job?", reply: ["Refunds"] }]);

  deepEqual([stage.sent.at(-1), stage.replies], [{ back: true }, ["Refunds"]]);
});

test("a talk that is taken up again shows what was said in it", async () => {
  const stage = new Stage();
  stage.serverRuns(true);
  await stage.answer(asking("Go on?"), []);
  void stage.interview.reply("resume");

  await stage.answer(asking("Name?"), [{ question: "Job?", reply: ["Refunds"] }]);

  deepEqual(stage.replies, ["Refunds"]);
});

test("a suggestion that the user took out is not sent as the default", async () => {
  const stage = await standingAt(asking("Who?", { default: "Maria", mayBeEmpty: true }));

  void stage.interview.reply("");

  deepEqual([stage.sent, stage.replies], [[{ empty: true }], ["Refunds", "Skipped"]]);
});
