// The Bot Builder's page: the conversation on one side, the bot on the other.
import {
  type BuilderState,
  type Notice,
  REMEDIES,
  type Step,
  type Subject,
  titleOf,
  type Unsent,
} from "../messages";
import type { DoneStep, PreviewStep, ShownBot, ShownSource } from "../protocol";
import { button, type Child, difference, h, keep, paragraph, post, press, redraw } from "./dom";
import { drawRow, readOpenFiles } from "./files";
import { keepUnsent, question } from "./question";

const history = h("div", { className: "history", role: "log" });
const notice = h("div", { role: "alert" });
const current = h("div", "current");
const activity = h("span", { role: "status" });
const bar = h("progress", { ariaLabel: "Progress" });
const sources = h("div");
const bot = h("div");
const title = h("h1", { dir: "auto" });
const cancel = press("Cancel", "cancel");
const talk = h(
  "section",
  { className: "talk", ariaLabel: "Conversation" },
  h("header", "", title, cancel),
  history,
  current,
  notice,
);
const side = h("section", { className: "side", ariaLabel: "Your bot" }, bot);
const page = h("main", "builder", talk, side);
let revision = 0;

export function showBuilder(state: BuilderState, subject: Subject, unsent: Unsent): void {
  if (!page.isConnected) {
    keepUnsent(unsent); // From here on, the page's own is the newer.
    document.body.append(page);
  }
  const { step, said, progress } = state;
  const isDone = step?.type === "done";
  keep({ subject, begun: state.begun && !isDone });
  if (isDone) keepUnsent({});
  title.textContent = titleOf(subject);
  cancel.hidden = isDone;
  // Work under way has Stop. The quiz is offered when the change is already made.
  cancel.disabled = step ? step.type === "ask" && step.key === "quiz" : !state.notice;
  // Appended, not redrawn, so that a screen reader speaks only what is new.
  const isOutdated = () =>
    [...history.children].some((each, at) => each.textContent !== said[at]?.text);
  while (isOutdated()) history.lastChild?.remove();
  for (const { who, text } of said.slice(history.children.length)) {
    history.append(h("p", { className: who, dir: "auto" }, text));
  }
  activity.textContent = progress?.message ?? "Working…";
  if (progress?.total) Object.assign(bar, { max: progress.total, value: progress.done });
  else bar.removeAttribute("value");
  const listed = !step || step.type === "preview" ? state.sources : [];
  if (redraw(sources, listed, () => [drawSources(listed)])) scroll();
  const redrawn = redraw(bot, state.bot, () => (state.bot ? drawBot(state.bot) : emptyBot()));
  // A file can change while its name and its rounded size stay the same.
  if (revision !== state.revision && !redrawn) readOpenFiles();
  revision = state.revision;
  const stuck = !step && state.notice !== null;
  const moved = redraw(current, [step, state.draft, stuck], () =>
    stuck ? [sources] : drawStep(state, subject),
  );
  const warned = redraw(notice, state.notice, () => [state.notice && drawNotice(state.notice)]);
  if (moved || warned) focus();
}

/** Put the keyboard where the next answer goes. Never on a button, for a second Enter to press. */
function focus(): void {
  const places = ["input:checked", "textarea, input", "h2"];
  const found = places.map((place) => current.querySelector<HTMLElement>(place)).find(Boolean);
  const target = found ?? notice.querySelector("p");
  if (target && target.tabIndex < 0) target.tabIndex = -1;
  // Never take the keyboard from another part of the editor.
  if (document.hasFocus()) target?.focus({ preventScroll: true });
  scroll();
}

function scroll(): void {
  const target = notice.firstElementChild ?? current;
  // Of a step that does not fit, the start counts. Its buttons stay in view by themselves.
  const isTall = target.clientHeight > talk.clientHeight - title.clientHeight * 2;
  const question = isTall && target.querySelector(".notice, form");
  if (question) question.scrollIntoView({ block: "start" });
  else target.scrollIntoView({ block: isTall ? "end" : "nearest" });
}

window.addEventListener("resize", scroll);
window.addEventListener("focus", () => {
  if (page.isConnected && document.activeElement === document.body) focus();
});

function drawStep({ step, draft }: BuilderState, subject: Subject): Child[] {
  if (!step) return [sources, h("div", "activity", activity, press("Stop", "stop")), bar];
  const notes = step.notes.map((note) => drawNote(step, note));
  if (step.type === "ask") {
    return [...notes, question(step, draft, step.mayGoBack && press("Back", "back", "aside"))];
  }
  if (step.type === "done") return drawDone(step, notes, subject);
  // The notes first: a tried question's answer is among them.
  return [...notes, sources, ...drawPreview(step)];
}

function drawNote(step: Step, note: string): Child {
  const warning = step.warnings.find(({ text }) => text === note);
  if (!warning) return paragraph("note", note);
  const remedy = press(REMEDIES[warning.remedy], warning.remedy);
  return h("div", { className: "notice", role: "alert" }, h("p", "", note), remedy);
}

function drawPreview(step: PreviewStep): Child[] {
  const { question, help, choices, differences, access, settings } = step;
  // Cancel stands at the top, for every step.
  const buttons = choices
    .filter(({ value }) => value !== "cancel")
    .map(({ value, label }, place) =>
      button(label, () => post({ type: "reply", reply: value }), place ? "" : "primary"),
    );
  return [
    ...access.map((sentence) => paragraph("note", sentence)),
    difference(settings, "The settings behind that", false),
    difference(differences),
    h("h2", "", question),
    paragraph("help", help),
    h("div", "buttons", ...buttons),
  ];
}

function drawDone(
  { path, name, firstMessage }: DoneStep,
  notes: Child[],
  subject: Subject,
): Child[] {
  const isEdit = subject.bot && !subject.copy;
  if (!path) {
    const again = press("Start again", "again", "primary");
    return [
      h("h2", "", isEdit ? "Nothing was changed." : "Nothing was built."),
      ...notes,
      h("div", "buttons", again),
    ];
  }
  return [
    h("h2", "built", isEdit ? `${name} is changed.` : `${name} is ready.`),
    ...notes,
    firstMessage && h("p", "help", "A first message to try:"),
    firstMessage && h("blockquote", { dir: "auto" }, firstMessage),
    h(
      "div",
      "buttons",
      press("Start Claude Code here", "launch", "primary"),
      press("Open bot", "open"),
      !subject.bot && press("Make another", "again"),
    ),
  ];
}

function drawNotice({ text, button }: Notice): HTMLElement {
  return h("div", "notice", h("p", "", text), button && press(button, "notice", "primary"));
}

function drawBot({ name, facts, rows }: ShownBot): Child[] {
  const about = facts.map((fact) => paragraph("help", fact));
  return [h("header", "", h("h2", "", name), ...about), ...rows.map(drawRow)];
}

function emptyBot(): Child[] {
  const parts = {
    Persona: "Who it is, how it works and what it never does.",
    Knowledge: "The pages and documents that it answers from.",
    Skills: "The procedures that it reaches for.",
  };
  return [
    h(
      "header",
      "",
      h("h2", "", "Your bot"),
      h("p", "help", "It takes shape here as you answer. Nothing is built until you say so."),
    ),
    ...Object.entries(parts).map(([name, what]) =>
      h("div", "card empty", h("div", "heading", name), h("p", "help", what)),
    ),
  ];
}

function drawSources(all: ShownSource[]): Child {
  const rows = all.map(({ source, state, detail, remedy }) =>
    h(
      "li",
      state,
      h("span", { className: "mark", role: "img", ariaLabel: state }),
      h(
        "span",
        "text",
        h("span", "label", source),
        detail && h("span", "help", detail),
        remedy && press(REMEDIES[remedy], remedy, "link"),
      ),
    ),
  );
  return rows.length > 0 && h("ul", { className: "sources", ariaLabel: "Sources" }, ...rows);
}
