// Each bot's quiz, in VS Code's Testing view.
import {
  type CancellationToken,
  CancellationTokenSource,
  commands,
  type Disposable,
  Location,
  Range,
  RelativePattern,
  type TestItem,
  TestMessage,
  type TestRun,
  TestRunProfileKind,
  TestRunRequest,
  tests,
  Uri,
  window,
  workspace,
} from "vscode";
import { isChosen } from "./chosen";
import type { BotEntry, QuizVerdict } from "./protocol";
import type { Connection } from "./server/connection";
import { explain, isCancelled, plain, remedyOf, showFailure, tell } from "./tell";
import { saveIn } from "./unsaved";

export class Quizzes {
  private readonly controller = tests.createTestController("botsmith", "Bot quizzes");
  private readonly profile = this.controller.createRunProfile(
    "Ask the bot",
    TestRunProfileKind.Run,
    (request, token) => this.run(request, token),
    true,
  );
  private isWanted = false;
  private bots: BotEntry[] = [];
  private watcher: Disposable | undefined;
  private readonly listeners = new Set<(verdict: QuizVerdict) => void>();

  constructor(private readonly connection: Connection) {
    const list = () => this.list().catch(() => {}); // The Bots view says what is in the way.
    this.controller.resolveHandler = this.controller.refreshHandler = list;
    // Not before anyone looks, so that the first check of a file has the server to itself.
    connection.onDidChange(() => connection.running && this.isWanted && list());
    connection.onClient((client) =>
      client.onNotification("botsmith/quiz/verdict", (verdict: QuizVerdict) => {
        for (const listener of this.listeners) listener(verdict);
      }),
    );
  }

  async runAll(bot: BotEntry): Promise<void> {
    await saveIn(bot.path);
    await this.list();
    const quiz = this.controller.items.get(bot.name);
    if (!quiz) {
      const offer = `${plain(bot.title)} has no quiz yet. Try a question and save it, or let Claude suggest some.`;
      const pressed = await window.showInformationMessage(offer, "Try It", "Suggest Questions");
      const name = pressed === "Try It" ? "tryIt" : "suggestQuiz";
      return pressed && commands.executeCommand(`botsmith.bots.${name}`, { bot });
    }
    await commands.executeCommand("workbench.view.testing.focus");
    await commands.executeCommand("vscode.revealTestInExplorer", [...quiz.children][0]?.[1]);
    const request = new TestRunRequest([quiz], [], this.profile);
    await this.run(request, new CancellationTokenSource().token);
  }

  dispose(): void {
    this.controller.dispose();
    this.watcher?.dispose();
  }

  private async list(): Promise<void> {
    this.isWanted = true;
    const { bots, watch } = await this.connection.request("botsmith/bots", {});
    this.bots = bots;
    if (watch[0]) this.watcher ??= this.watch(watch[0]);
    const quizzes = await Promise.all(bots.map((bot) => this.read(bot)));
    this.controller.items.replace(quizzes.filter((quiz) => quiz.children.size));
  }

  private watch(folder: string): Disposable {
    const pattern = new RelativePattern(Uri.file(folder), "{*,*/.claude/quiz.yml}");
    const watcher = workspace.createFileSystemWatcher(pattern);
    for (const event of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete]) {
      event(() => this.list().catch(() => {}));
    }
    return watcher;
  }

  private async read({ name, title }: BotEntry): Promise<TestItem> {
    const { path, questions } = await this.connection.request("botsmith/quiz", { bot: name });
    const quiz = this.controller.createTestItem(name, plain(title), Uri.file(path));
    for (const { number, label, line } of questions) {
      const question = this.controller.createTestItem(String(number), plain(label), quiz.uri);
      question.range = new Range(line - 1, 0, line - 1, 0);
      quiz.children.add(question);
    }
    return quiz;
  }

  private async run(request: TestRunRequest, token: CancellationToken): Promise<void> {
    const run = this.controller.createTestRun(request);
    for (const [name, quiz] of [...this.controller.items]) {
      const wanted = [...quiz.children]
        .map(([, question]) => question)
        .filter(({ id }) => isChosen(request, name, id));
      if (token.isCancellationRequested || run.token.isCancellationRequested) break;
      if (wanted.length) await this.ask(run, name, wanted);
    }
    run.end();
  }

  private async ask(run: TestRun, bot: string, wanted: TestItem[]): Promise<void> {
    const left = new Map(wanted.map((question) => [question.id, question]));
    let mendable: QuizVerdict | undefined; // A test's own message cannot have a button.
    const listener = (verdict: QuizVerdict) => {
      const question = verdict.bot === bot && left.get(String(verdict.number));
      if (!question) return;
      left.delete(question.id);
      show(run, question, verdict);
      if (verdict.remedy) mendable ??= verdict;
    };
    this.listeners.add(listener);
    for (const question of wanted) run.started(question);
    try {
      await saveIn(...this.bots.filter(({ name }) => name === bot).map(({ path }) => path));
      const params = { bot, questions: [...left.keys()] };
      const summary = await this.connection.change("botsmith/quiz/run", params, run.token);
      run.appendOutput(`${summary.join("\r\n")}\r\n`);
      void tell(summary.join(" "), mendable?.failures.slice(-1), mendable?.remedy);
    } catch (error) {
      if (remedyOf(error)) showFailure(error);
      for (const question of left.values()) {
        if (isCancelled(error) || run.token.isCancellationRequested) run.skipped(question);
        else run.errored(question, new TestMessage(explain(error)));
      }
    } finally {
      this.listeners.delete(listener);
    }
  }
}

function show(run: TestRun, question: TestItem, { verdict, answer, failures }: QuizVerdict): void {
  const said = `${question.label}\n${answer}\n\n`;
  run.appendOutput(said.replaceAll("\n", "\r\n"), undefined, question);
  const message = new TestMessage([...failures, "", answer].join("\n").trim());
  const { uri, range } = question;
  if (uri && range) message.location = new Location(uri, range);
  if (verdict === "passed") run.passed(question);
  else if (verdict === "failed") run.failed(question, message);
  else run.errored(question, message);
}
