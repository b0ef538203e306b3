import { html } from "../../../../report/page/dom.ts";
import { count } from "../../../../report/page/strings.ts";
import type { Quality, Review } from "../../../api/responses.ts";
import type { App } from "../../app.ts";
import { backend } from "../../client.ts";
import { problem } from "../../frame.ts";
import type { AppStrings } from "../../strings.ts";

/** Cross-validating takes several refits, so it waits until the user pauses. */
const PAUSE_MS = 1000;

/** Each code's precision and recall. */
export function qualityPanel({ text, signal }: App, job: string) {
  const content = html("div", { class: "stack" });
  const element = html(
    "aside",
    { class: "sheet quality" },
    html("h2", { class: "eyebrow" }, text.quality),
    content,
  );
  let [followed, timer]: [Review?, number?] = [];
  const refresh = () =>
    backend.quality(job, signal).then(
      (quality) => content.replaceChildren(...tableOf(text, quality)),
      (error) => content.replaceChildren(problem(text, error)),
    );

  /** `review` is the latest, or nothing while answers are being saved. */
  function follow(review?: Review): void {
    if (review === followed) return;
    followed = review;
    clearTimeout(timer);
    if (review) timer = setTimeout(refresh, content.hasChildNodes() ? PAUSE_MS : 0);
  }
  return { element, follow };
}

function tableOf(text: AppStrings, { codes }: Quality): HTMLElement[] {
  if (codes.length === 0) return [html("p", { class: "facts" }, text.noQuality)];
  const percent = (share: number | null) => (share === null ? "–" : `${Math.round(100 * share)}%`);
  const row = (tag: "th" | "td", cells: readonly string[]) =>
    html("tr", {}, ...cells.map((cell) => html(tag, {}, cell)));
  const rows = codes.map(({ label, coded, precision, recall }) =>
    row("td", [label, count(coded), percent(precision), percent(recall)]),
  );
  return [
    html("table", {}, html("thead", {}, row("th", text.qualityColumns)), html("tbody", {}, ...rows)),
    html("p", { class: "facts" }, text.qualityHint),
  ];
}
