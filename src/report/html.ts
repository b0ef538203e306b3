import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import type { Language, ReportData } from "./data.ts";

/** The build bundles each page under dist/. The path holds from both the source and the compiled module. */
export const readBundle = (path: string) => readFile(new URL(`../../dist/${path}`, import.meta.url), "utf8");

const hashOf = (source: string) => `'sha256-${createHash("sha256").update(source).digest("base64")}'`;
const escaped = (text: string) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

const FALLBACK = {
  en: {
    tag: "en",
    untitled: "Topic report",
    noScript: "This report needs JavaScript. Open it in a browser.",
  },
  zh: { tag: "zh-CN", untitled: "主题报告", noScript: "本报告需要 JavaScript，请用浏览器打开。" },
};

interface Page {
  /** The folder under src/ of its main.ts and main.css. */
  readonly bundle: string;
  readonly language: Language;
  readonly title?: string;
  /** What `unpack` gives its script. */
  readonly data: unknown;
}

export const pageOf = (data: ReportData) =>
  offlinePage({ bundle: "report/page", language: data.language, title: data.title, data });

/** One file that may run its own script and style and reach nothing else. As base64, no text can become markup. */
export async function offlinePage({ bundle, language, title, data }: Page): Promise<string> {
  const [script, style, packed] = await Promise.all([
    readBundle(`${bundle}/main.js`),
    readBundle(`${bundle}/main.css`),
    promisify(gzip)(JSON.stringify(data), { level: 2 }),
  ]);
  const { tag, untitled, noScript } = FALLBACK[language];
  const policy = `default-src 'none'; script-src ${hashOf(script)}; style-src ${hashOf(style)}; img-src data:; base-uri 'none'; form-action 'none'`;
  return `<!doctype html>
<html lang="${tag}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="wenmai">
<link rel="icon" href="data:,">
<title>${escaped(title ?? untitled)}</title>
<style>${style}</style>
</head>
<body>
<noscript>${noScript}</noscript>
<script type="application/gzip" id="data">${packed.toString("base64")}</script>
<script type="module">${script}</script>
</body>
</html>
`;
}
