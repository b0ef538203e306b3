import { LIMITS } from "../../../core/limits.ts";
import { html, icon } from "../../../report/page/dom.ts";
import { type App, go } from "../app.ts";
import { backend } from "../client.ts";
import { button, chooseFiles } from "../controls.ts";
import { whileBusy } from "../dialogs.ts";
import { droppedFiles, type NamedFile } from "../dropped-files.ts";
import { exampleJob } from "../examples/reviews.ts";
import { ENGLISH } from "../examples/reviews-en.ts";
import { CHINESE } from "../examples/reviews-zh.ts";
import { frame, heading } from "../frame.ts";
import { jobList } from "./job-list.ts";
import { settingsFor } from "./settings/settings.ts";

const LONGEST_NAME = 200;

export function homeScreen(app: App): HTMLElement {
  const { text, preferences } = app;
  const tryExample = () =>
    whileBusy(app, text.uploading, async (signal) => {
      const body = exampleJob(preferences.state.language === "zh" ? CHINESE : ENGLISH);
      go(`jobs/${(await backend.startJob(body, signal)).id}`);
    });
  const example = html("button", { class: "inline", onclick: tryExample }, text.tryExample);
  const start = html(
    "div",
    { class: "start" },
    heading(text.headline, text.promise),
    dropZone(app),
    html("p", { class: "aside" }, text.noFile, " ", example),
  );
  return frame(app, "topics", start, jobList(app));
}

function dropZone(app: App): HTMLElement {
  const { text, signal } = app;
  const choose = (kind: Record<string, string>) => async () => upload(app, await chooseFiles(kind));
  const [files, folder] = [
    button(choose({ multiple: "" }), text.chooseFiles),
    button(choose({ webkitdirectory: "" }), text.chooseFolder),
  ];
  files.classList.add("primary");
  const zone = html(
    "div",
    { class: "drop" },
    icon("upload"),
    html("h2", {}, text.drop),
    html("p", { class: "facts" }, text.formats),
    html("div", { class: "actions" }, files, folder),
  );
  // The whole window takes a drop, so that one that misses the box is not lost.
  addEventListener("dragover", () => zone.classList.add("over"), { signal });
  addEventListener("dragleave", () => zone.classList.remove("over"), { signal });
  const drop = ({ dataTransfer }: DragEvent) => {
    zone.classList.remove("over");
    if (dataTransfer?.types.includes("Files")) upload(app, droppedFiles(dataTransfer));
  };
  addEventListener("drop", drop, { signal });
  return zone;
}

function upload(app: App, finding: NamedFile[] | Promise<NamedFile[]>): void {
  const { text } = app;
  whileBusy(app, text.uploading, async (signal) => {
    // The server would skip hidden files anyway, and they may be private or large.
    const files = (await finding).filter(({ path }) => !/\/\./.test(path));
    if (files.length === 0) throw new Error(text.noFiles);
    if (
      files.length > LIMITS.uploadFiles ||
      files.reduce((bytes, { file }) => bytes + file.size, 0) > LIMITS.jobBytes
    )
      throw new Error(text.tooLarge);
    const { id, isAnalysis } = await backend.upload(files, signal);
    const [first, ...others] = new Set(files.map(({ path }) => path.split("/")[0]));
    const name = others.length > 0 ? text.fileCount(files.length) : first.slice(0, LONGEST_NAME);
    if (isAnalysis) return go(`jobs/${(await backend.startJob({ upload: id, name }, signal)).id}`);
    settingsFor(id).save({ name });
    go(`uploads/${id}`);
  });
}
