import type { FromPage, Kept, Pressed } from "../messages";
import type { ShownDifference } from "../protocol";

const editor = acquireVsCodeApi<Kept>();

export function keep(kept: Kept): void {
  editor.setState(kept);
}

export function post(message: FromPage): void {
  editor.postMessage(message);
}

export type Child = Node | string | false | null | undefined;

/** An element. Strings become text nodes: nothing on these pages is ever parsed as HTML. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> | string = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  Object.assign(element, typeof properties === "string" ? { className: properties } : properties);
  element.append(...present(children));
  return element;
}

function present(children: Child[]): (Node | string)[] {
  return children.filter((child): child is Node | string => Boolean(child));
}

/** A paragraph in its own script's direction, or nothing if there is no text. */
export function paragraph(className: string, text: string): Child {
  return text && h("p", { className, dir: "auto" }, text);
}

export function button(label: string, onclick: () => void, className = ""): HTMLButtonElement {
  return h("button", { type: "button", className, onclick }, label);
}

export function press(label: string, name: Pressed, className = ""): HTMLButtonElement {
  return button(label, () => post({ type: "press", button: name }), className);
}

const drawn = new WeakMap<Element, string>();

/** Draw a region again only if what it shows has changed, so that focus and typing survive. */
export function redraw(region: Element, shown: unknown, draw: () => Child[]): boolean {
  const key = JSON.stringify(shown);
  if (drawn.get(region) === key) return false;
  drawn.set(region, key);
  region.replaceChildren(...present(draw()));
  return true;
}

const SIGNS = { added: "+", removed: "-", same: " " };

export function difference(files: ShownDifference[], title = "What changed", open = true): Child {
  const summary = h("summary", "", title);
  return files.length > 0 && h("details", { open }, summary, differenceLines(files));
}

export function differenceLines(files: ShownDifference[]): HTMLElement {
  const lines = files.flatMap(({ path, lines }) => [
    h("div", "path", path),
    ...lines.map(({ kind, text }) => h("div", kind, `${SIGNS[kind]} ${text}`)),
  ]);
  return h("pre", { tabIndex: 0, ariaLabel: "What changed" }, ...lines);
}
