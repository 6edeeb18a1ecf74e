// The form for each kind of question. Enter always sends it.
import { REMEDIES, type Reply, sourceName, typedSources, type Unsent } from "../messages";
import type { AskStep } from "../protocol";
import { button, type Child, h, paragraph, post, press, redraw } from "./dom";

interface Field {
  parts: Child[];
  value(): Reply;
  /** Further buttons, after the one that sends. */
  buttons?: Child[];
}

let takePaths: ((paths: string[]) => void) | undefined;
let unsent: Unsent = {};

export function keepUnsent(typed: Unsent): void {
  unsent = typed;
  post({ type: "unsent", unsent });
}

export function showPicked(paths: string[]): void {
  takePaths?.(paths);
}

/** A question of an action, on a page of its own. */
export function showQuestion(step: AskStep): void {
  const notes = paragraph("said", step.notes.join("\n"));
  const form = () => question(step, null, press("Cancel", "cancel", "aside"));
  redraw(document.body, step, () => [h("main", "single", notes, form())]);
  document.querySelector<HTMLElement>("textarea, input:checked, input[type=text]")?.focus();
}

export function question(step: AskStep, draft: Reply | null, last: Child): HTMLElement {
  // A box and a list may have the same question, and so may the boxes for two rules.
  const asked = `${step.kind} ${step.question} ${step.default}`;
  const start = unsent[asked] ?? draft;
  const draw = { line: words, text: words, choice: options, ticks: options, sources }[step.kind];
  const field = draw(step, start);
  const send = h("button", { type: "submit", className: "primary" });
  const form = h(
    "form",
    "",
    h("h2", { id: "question", dir: "auto" }, step.question),
    paragraph("help", step.help),
    ...field.parts,
    step.error && h("p", { className: "error", role: "alert" }, step.error),
    step.remedy && h("p", "", press(REMEDIES[step.remedy], step.remedy)),
    h("div", "buttons", send, ...(field.buttons ?? []), last),
  );
  const name = () => {
    send.textContent = (!field.value().length && step.ifEmpty) || "Continue";
  };
  // A choice that came back another day would pass for the default.
  const remember = () => draw !== options && keepUnsent({ ...unsent, [asked]: field.value() });
  name();
  if (draft !== null) remember(); // A refused reply, which must outlast a new start of the server.
  form.oninput = () => {
    remember();
    name();
  };
  form.onkeydown = (event) => {
    const sends = event.key === "Enter" && !event.shiftKey && !event.isComposing;
    if (!sends || event.target instanceof HTMLButtonElement) return;
    event.preventDefault();
    if (!event.repeat) form.requestSubmit();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    delete unsent[asked];
    keepUnsent(unsent);
    post({ type: "reply", reply: field.value() });
  };
  return form;
}

function labelled<Control extends HTMLElement>(control: Control): Control {
  control.setAttribute("aria-labelledby", "question");
  return control;
}

function words(step: AskStep, start: Reply | null): Field {
  const value = String(start ?? step.default);
  const box = labelled(h("textarea", { value, dir: "auto", className: step.kind }));
  // Typing replaces a suggested line, and adds to anything else.
  box.setSelectionRange(start === null && step.kind === "line" ? 0 : value.length, value.length);
  const hint = step.kind === "text" && h("span", "help", "Shift+Enter starts a new line");
  const fill = (text: string) => {
    box.value = text;
    box.dispatchEvent(new Event("input", { bubbles: true }));
    box.focus();
  };
  takePaths = ([path]) => path && fill(path);
  const suggestions = step.choices.map(({ value, label, detail }) =>
    h(
      "li",
      "",
      button(label, () => fill(value), "link"),
      paragraph("help", detail),
    ),
  );
  return {
    parts: [box, suggestions.length > 0 && h("ul", "suggestions", ...suggestions)],
    value: () => box.value.trim(),
    buttons: [
      hint,
      ["folder", "any"].includes(step.path) && picker("Choose a folder…", true, false),
      ["file", "any"].includes(step.path) && picker("Choose a file…", false, false),
    ],
  };
}

function picker(label: string, folders: boolean, many: boolean): HTMLElement {
  return button(label, () => post({ type: "pick", folders, many }));
}

function options(step: AskStep, start: Reply | null): Field {
  const type = step.kind === "ticks" ? "checkbox" : "radio";
  const fallback = type === "radio" ? step.default || step.choices[0]?.value : [];
  const chosen = [start ?? fallback].flat();
  const group = labelled(h("div", { role: type === "radio" ? "radiogroup" : "group" }));
  for (const { value, label, detail } of step.choices) {
    const input = h("input", { type, value, name: "choice", checked: chosen.includes(value) });
    const text = h("span", "", h("span", "label", label), detail && h("span", "help", detail));
    group.append(h("label", "choice", input, text));
  }
  const ticked = () => [...group.querySelectorAll("input")].filter((input) => input.checked);
  const values = () => ticked().map((input) => input.value);
  return { parts: [group], value: () => (type === "radio" ? (values()[0] ?? "") : values()) };
}

function sources(_: AskStep, start: Reply | null): Field {
  let added = [start ?? []].flat();
  const list = h("ul", "added-sources");
  const box = labelled(h("input", { type: "text", placeholder: "Paste a link, then press Enter" }));
  const typed = () => typedSources(box.value);

  function set(sources: string[]): void {
    added = [...new Set(sources)];
    list.replaceChildren(...added.map(item));
    box.dispatchEvent(new Event("input", { bubbles: true }));
    box.focus();
  }

  function item(source: string): HTMLElement {
    const remove = button("×", () => set(added.filter((each) => each !== source)), "quiet");
    remove.ariaLabel = `Remove ${source}`;
    return h("li", { title: source }, h("span", "label", sourceName(source)), remove);
  }

  box.onkeydown = (event) => {
    const links = typed();
    if (event.key !== "Enter" || !links.length) return;
    event.preventDefault();
    event.stopPropagation();
    box.value = "";
    set([...added, ...links]);
  };
  takePaths = (paths) => set([...added, ...paths]);
  set(added);
  return {
    parts: [list, box],
    value: () => [...added, ...typed()],
    buttons: [picker("Choose files…", false, true), picker("Choose a folder…", true, true)],
  };
}
