// Generated from lsp/botsmith_lsp/builder by `python -m tests.support.protocol_types`. Do not edit.
// docs/protocol.md says what it means. Every string is plain text.

export interface StartParams {
  offline: boolean;
  resume: boolean;
}

export interface Turn {
  step: AskStep | PreviewStep | DoneStep;
  bot: ShownBot | null;
  sources: ShownSource[];
}

export interface AskStep {
  type: "ask";
  key: string;
  question: string;
  kind: "choice" | "line" | "sources" | "text" | "ticks";
  help: string;
  default: string;
  choices: ShownChoice[];
  notes: string[];
  error: string;
}

export interface ShownChoice {
  value: string;
  label: string;
  detail: string;
}

/** `changes` is `differences` as one text. */
export interface PreviewStep {
  type: "preview";
  question: string;
  help: string;
  choices: ShownChoice[];
  notes: string[];
  changes: string;
  differences: ShownDifference[];
}

export interface ShownDifference {
  path: string;
  status: "added" | "changed" | "removed";
  lines: ShownLine[];
}

export interface ShownLine {
  kind: "added" | "removed" | "same";
  text: string;
}

/** `path` is empty if nothing was built. */
export interface DoneStep {
  type: "done";
  notes: string[];
  path: string;
  name: string;
  firstMessage: string;
}

export interface ShownBot {
  name: string;
  facts: string[];
  rows: Row[];
}

/** `path` leads to its file from the root of its bot or skill. An action names it by `item`. */
export interface Row {
  kind: string;
  label: string;
  detail: string;
  help: string;
  path: string;
  item: string;
  rows: Row[];
}

export interface ShownSource {
  source: string;
  state: "failed" | "stored" | "waiting" | "working";
  detail: string;
}

export interface ReplyParams {
  reply: string | string[];
}

export type NoParams = Record<string, never>;

export interface FileParams {
  path: string;
}

export interface SkillFileParams {
  id: string;
  path: string;
}

export interface BotList {
  bots: BotEntry[];
  waiting: Row[];
  watch: string[];
}

export interface BotEntry {
  name: string;
  path: string;
}

export interface BotParams {
  bot: string;
}

export interface BotDetails {
  problems: number;
  summary: string;
  help: string;
  rows: Row[];
}

export interface Launch {
  command: string[];
  cwd: string;
}

export interface ActParams {
  action: string;
  bot: string;
  item: string;
}

/** `open` is a file to show, or empty. */
export interface ActionResult {
  message: string;
  warnings: string[];
  open: string;
}

export interface DocumentParams {
  uri: string;
}

export interface DocumentFacts {
  blocks: ShownBlock[];
  bot: DocumentBot | null;
}

export interface ShownBlock {
  range: TextRange;
  source: string;
  fetched: string;
}

export interface TextRange {
  start: TextPosition;
  end: TextPosition;
}

export interface TextPosition {
  line: number;
  character: number;
}

export interface DocumentBot {
  name: string;
  uri: string;
  alwaysOn: AlwaysOnSize;
}

export interface AlwaysOnSize {
  characters: number;
  limit: number;
  label: string;
}

/** `headline` is one sentence on what the skill runs or grants. `risks` has each such thing. */
export interface ApprovalRequest {
  id: string;
  skill: string;
  question: string;
  headline: string;
  summary: string;
  risks: string[];
  sections: ShownSection[];
  changes: string;
  differences: ShownDifference[];
  files: Row;
}

export interface ShownSection {
  title: string;
  lines: string[];
}

export interface InterviewProgress {
  message: string;
  done: number;
  total: number;
  sources: ShownSource[];
}

export interface ToServer {
  "botsmith/interview/start": { params: Partial<StartParams>; result: Turn };
  "botsmith/interview/reply": { params: Partial<ReplyParams>; result: Turn };
  "botsmith/interview/bot": { params: Partial<NoParams>; result: ShownBot | null };
  "botsmith/interview/file": { params: Partial<FileParams>; result: string };
  "botsmith/interview/cancel": { params: Partial<NoParams>; result: null };
  "botsmith/interview/close": { params: Partial<NoParams>; result: null };
  "botsmith/skillFile": { params: Partial<SkillFileParams>; result: string };
  "botsmith/bots": { params: Partial<NoParams>; result: BotList };
  "botsmith/bot": { params: Partial<BotParams>; result: BotDetails };
  "botsmith/launch": { params: Partial<BotParams>; result: Launch };
  "botsmith/act": { params: Partial<ActParams>; result: ActionResult };
  "botsmith/document": { params: Partial<DocumentParams>; result: DocumentFacts | null };
}

export interface FromServer {
  "botsmith/ask": AskStep;
  "botsmith/approve": ApprovalRequest;
  "botsmith/interview/progress": InterviewProgress;
}

/** What each action needs. */
export const ACTIONS: Record<string, string[]> = {
  addKnowledge: ["bot"],
  refresh: ["bot"],
  removeDocument: ["bot", "item"],
  installSkill: ["bot"],
  useSkill: ["bot", "item"],
  newSkill: ["bot"],
  removeSkill: ["bot", "item"],
  review: ["item"],
  discard: ["item"],
};
