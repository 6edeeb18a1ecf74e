import type { AskStep, DoneStep, PreviewStep } from "../src/protocol";

export function asking(question: string, more: Partial<AskStep> = {}): AskStep {
  const blank = { help: "", default: "", choices: [], notes: [], error: "", warnings: [] };
  const limits = {
    path: "",
    remedy: "",
    ifEmpty: "Skip",
    mayBeEmpty: false,
    mayGoBack: false,
  } as const;
  return { type: "ask", key: question, kind: "line", question, ...blank, ...limits, ...more };
}

export function previewing(): PreviewStep {
  const choices = [{ value: "build", label: "Build", detail: "" }];
  const unchanged = { changes: "", differences: [], access: [], settings: [] };
  const blank = { help: "", notes: [], warnings: [], ...unchanged };
  return { type: "preview", question: "Build Desk?", choices, ...blank };
}

export function done(path: string): DoneStep {
  return { type: "done", path, name: "Desk", firstMessage: "", notes: [], warnings: [] };
}
