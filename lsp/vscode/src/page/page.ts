import type { ToPage } from "../messages";
import { showBuilder } from "./builder";
import { post } from "./dom";
import { showFile } from "./files";
import { showEntry, showHistory } from "./history";
import { showPicked, showQuestion } from "./question";
import { showReview } from "./review";

window.addEventListener("message", ({ data }: MessageEvent<ToPage>) => {
  if (data.type === "builder") showBuilder(data.state, data.subject, data.unsent);
  if (data.type === "history") showHistory(data.name, data.history);
  if (data.type === "entry") showEntry(data.number, data.files);
  if (data.type === "review") showReview(data.review);
  if (data.type === "question") showQuestion(data.step);
  if (data.type === "file") showFile(data.path, data.text);
  if (data.type === "picked") showPicked(data.paths);
});
// The second click of a double click may land on a button of the next step, such as Build.
window.addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || !(event.target instanceof HTMLButtonElement)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
post({ type: "ready" });
