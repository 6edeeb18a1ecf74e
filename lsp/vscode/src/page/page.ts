import type { ToPage } from "../messages";
import { showBuilder } from "./builder";
import { post } from "./dom";
import { showFile } from "./files";
import { showPicked, showQuestion } from "./question";
import { showReview } from "./review";

window.addEventListener("message", ({ data }: MessageEvent<ToPage>) => {
  if (data.type === "builder") showBuilder(data.state);
  if (data.type === "review") showReview(data.review);
  if (data.type === "question") showQuestion(data.step);
  if (data.type === "file") showFile(data.path, data.text);
  if (data.type === "picked") showPicked(data.paths);
});
post({ type: "ready" });
