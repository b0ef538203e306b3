import type { Context } from "../context.ts";
import { html, icon, saveFile, styled } from "../dom.ts";
import { dropDown } from "../drop-down.ts";
import { filterCaptions } from "../filters/bar.ts";
import { trace } from "./trace.ts";

export interface Picture {
  /** The file's name, without its ending. */
  readonly file: string;
  readonly title: string;
  /** How to read it. */
  readonly hint: string;
  readonly chart: HTMLElement;
}

/** A chart from a phone is laid out at least this wide, so that its names are whole. */
const LEAST_WIDTH = 860;
/** What every browser's canvas can hold. */
const MOST_PIXELS = 16_000_000;
const LONGEST_SIDE = 16_000;

/** Offers a chart as SVG and as PNG, and its figures as CSV if `saveCsv` is given. */
export function saveMenu(
  context: Context,
  title: string,
  picture: () => Picture,
  saveCsv?: () => void,
): HTMLElement {
  const source = () => new XMLSerializer().serializeToString(draw(context, picture()));
  const formats = {
    ...(saveCsv && { CSV: saveCsv }),
    SVG: () => saveFile(`${picture().file}.svg`, new Blob([source()], { type: "image/svg+xml" })),
    PNG: async () => saveFile(`${picture().file}.png`, await toPng(source())),
  };
  const summary = html("summary", { class: "tool", title, "aria-label": title }, icon("download"));
  const menu = dropDown("save", summary, () =>
    Object.entries(formats).map(([format, save]) => {
      const onclick = () => {
        menu.open = false;
        summary.focus();
        save();
      };
      return html("button", { class: "tool", onclick }, context.text.saveAs(format));
    }),
  );
  return menu;
}

/** The chart under a heading that lets it stand alone: what it shows, and of which documents. */
function draw(context: Context, { title, hint, chart }: Picture): SVGElement {
  const { data, store, text } = context;
  const { search } = store.state;
  const followsSearch = chart.matches(".map, .topics > *");
  const facts = [
    data.title,
    data.where?.length && text.where(data.where),
    ...filterCaptions(context),
    text.documentCount(context.figures().rows.length),
    search && followsSearch && text.results(search.query),
  ];
  const heading = html(
    "div",
    { class: "picture-heading" },
    html("h3", {}, title),
    html("p", { class: "facts" }, facts.filter(Boolean).join(" · ")),
    html("p", { class: "facts" }, hint),
  );
  // All is put back before the browser next paints.
  const { scrollLeft, scrollTop } = chart;
  const width = Math.max(chart.offsetWidth, chart.matches(".map") ? 0 : LEAST_WIDTH);
  styled(chart, { "min-width": `${width}px` }).scrollTo(0, 0);
  document.body.append(styled(heading, { width: `${width}px` }));
  const drawing = trace([heading, chart]);
  heading.remove();
  styled(chart, { "min-width": "" }).scrollTo(scrollLeft, scrollTop);
  return drawing;
}

async function toPng(source: string): Promise<Blob> {
  const image = html("img", { src: `data:image/svg+xml,${encodeURIComponent(source)}` });
  await image.decode();
  const { width, height } = image;
  const scale = Math.min(
    2,
    Math.sqrt(MOST_PIXELS / (width * height)),
    LONGEST_SIDE / Math.max(width, height),
  );
  const canvas = new OffscreenCanvas(Math.floor(width * scale), Math.floor(height * scale));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
