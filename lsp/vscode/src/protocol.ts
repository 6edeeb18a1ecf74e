// Generated from lsp/botsmith_lsp/builder by `python -m tests.support.protocol_types`. Do not edit.
// docs/protocol.md says what it means. Every string is plain text.

export interface StartParams {
  offline: boolean;
  resume: boolean;
  bot: string;
  startWith: string;
  copy: boolean;
}

export interface Turn {
  step: AskStep | PreviewStep | DoneStep;
  bot: ShownBot | null;
  sources: ShownSource[];
  said: ShownExchange[] | null;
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
  remedy: "" | "getClaude" | "getOcr" | "openClaude";
  warnings: ShownWarning[];
  path: "" | "any" | "file" | "folder";
  ifEmpty: string;
  mayBeEmpty: boolean;
  mayGoBack: boolean;
}

export interface ShownChoice {
  value: string;
  label: string;
  detail: string;
}

/** One of a step's `notes`, and what would help. */
export interface ShownWarning {
  text: string;
  remedy: "getClaude" | "getOcr" | "openClaude";
}

/** `access` tells in words what `settings` do. `changes` is those and `differences` as text. */
export interface PreviewStep {
  type: "preview";
  question: string;
  help: string;
  choices: ShownChoice[];
  notes: string[];
  changes: string;
  differences: ShownDifference[];
  access: string[];
  settings: ShownDifference[];
  warnings: ShownWarning[];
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
  warnings: ShownWarning[];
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
  line: number;
}

export interface ShownSource {
  source: string;
  state: "failed" | "stored" | "waiting" | "working";
  detail: string;
  remedy: "" | "getClaude" | "getOcr" | "openClaude";
}

export interface ShownExchange {
  question: string;
  reply: string[];
}

export interface ReplyParams {
  reply: string | string[];
  back: boolean;
  empty: boolean;
  offline: boolean;
}

export type NoParams = Record<string, never>;

export interface FileParams {
  path: string;
}

export interface CloseParams {
  forget: boolean;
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
  title: string;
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

/** `held` is `command` in a program that keeps its last words on show if it fails. */
export interface Launch {
  command: string[];
  cwd: string;
  held: string[];
  notes: string[];
}

export interface BotHistory {
  entries: ShownEntry[];
  notes: string[];
}

export interface ShownEntry {
  number: number;
  time: string;
  title: string;
  summary: string;
}

export interface HistoryEntryParams {
  bot: string;
  number: number;
}

export interface ShownQuiz {
  path: string;
  questions: ShownQuestion[];
}

export interface ShownQuestion {
  number: number;
  label: string;
  line: number;
}

export interface QuizParams {
  bot: string;
  questions: string[];
}

export interface RenameSkillParams {
  uri: string;
  line: number;
  character: number;
  name: string;
}

/** `open` is a file to show, or empty. */
export interface ActionResult {
  message: string;
  warnings: string[];
  open: string;
  remedy: "" | "getClaude" | "getOcr" | "openClaude";
}

export interface MergeParams {
  saved: string;
  typed: string;
  written: string;
}

/** `has_both` if some lines now stand twice, as they were written and as they were typed. */
export interface MergedText {
  edits: TextChange[];
  hasBoth: boolean;
}

export interface TextChange {
  range: TextRange;
  text: string;
}

export interface TextRange {
  start: TextPosition;
  end: TextPosition;
}

export interface TextPosition {
  line: number;
  character: number;
}

export interface ActParams {
  action: string;
  bot: string;
  item: string;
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
  opening: string;
  buttons: ApprovalButtons;
}

export interface ShownSection {
  title: string;
  lines: string[];
}

export interface ApprovalButtons {
  yes: string;
  no: string;
  without: string;
}

export interface InterviewProgress {
  message: string;
  done: number;
  total: number;
  sources: ShownSource[];
}

export interface QuizVerdict {
  bot: string;
  number: number;
  verdict: "error" | "failed" | "passed";
  answer: string;
  failures: string[];
  remedy: "" | "getClaude" | "getOcr" | "openClaude";
}

export interface ToServer {
  "botsmith/interview/start": { params: Partial<StartParams>; result: Turn };
  "botsmith/interview/reply": { params: Partial<ReplyParams>; result: Turn };
  "botsmith/interview/bot": { params: Partial<NoParams>; result: ShownBot | null };
  "botsmith/interview/file": { params: Partial<FileParams>; result: string };
  "botsmith/interview/cancel": { params: Partial<NoParams>; result: null };
  "botsmith/interview/close": { params: Partial<CloseParams>; result: null };
  "botsmith/skillFile": { params: Partial<SkillFileParams>; result: string };
  "botsmith/bots": { params: Partial<NoParams>; result: BotList };
  "botsmith/bot": { params: Partial<BotParams>; result: BotDetails };
  "botsmith/launch": { params: Partial<BotParams>; result: Launch };
  "botsmith/launchClaude": { params: Partial<NoParams>; result: Launch };
  "botsmith/history": { params: Partial<BotParams>; result: BotHistory };
  "botsmith/history/entry": { params: Partial<HistoryEntryParams>; result: ShownDifference[] };
  "botsmith/quiz": { params: Partial<BotParams>; result: ShownQuiz };
  "botsmith/quiz/run": { params: Partial<QuizParams>; result: string[] };
  "botsmith/renameSkill": { params: Partial<RenameSkillParams>; result: ActionResult };
  "botsmith/merge": { params: Partial<MergeParams>; result: MergedText };
  "botsmith/act": { params: Partial<ActParams>; result: ActionResult };
  "botsmith/document": { params: Partial<DocumentParams>; result: DocumentFacts | null };
}

export interface FromServer {
  "botsmith/ask": AskStep;
  "botsmith/approve": ApprovalRequest;
  "botsmith/interview/progress": InterviewProgress;
  "botsmith/quiz/verdict": QuizVerdict;
}

/** What each action needs. */
export const ACTIONS: Record<string, string[]> = {
  addKnowledge: ["bot", "optionalItem"],
  refresh: ["bot"],
  moveDocument: ["bot", "item"],
  removeDocument: ["bot", "item"],
  installSkill: ["bot"],
  useSkill: ["bot", "item"],
  newSkill: ["bot"],
  removeSkill: ["bot", "item"],
  review: ["item"],
  discard: ["item"],
  fix: ["bot", "item"],
  restore: ["bot", "item"],
  clearHistory: ["bot"],
  tryIt: ["bot"],
  suggestQuiz: ["bot"],
  export: ["bot"],
  import: [],
  delete: ["bot"],
};
