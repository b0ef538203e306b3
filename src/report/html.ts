import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import type { ReportData } from "./data.ts";

/** The build bundles the page here. The path holds from both the source and the compiled module. */
const readBundle = (name: string) =>
  readFile(new URL(`../../dist/report/page/${name}`, import.meta.url), "utf8");

const hashOf = (source: string) => `'sha256-${createHash("sha256").update(source).digest("base64")}'`;
const escaped = (text: string) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

const FALLBACK = {
  en: { tag: "en", title: "Topic report", noScript: "This report needs JavaScript. Open it in a browser." },
  zh: { tag: "zh-CN", title: "主题报告", noScript: "本报告需要 JavaScript，请用浏览器打开。" },
};

/** One file that may run its own script and style and reach nothing else. As base64, no text can become markup. */
export async function pageOf(data: ReportData): Promise<string> {
  const [script, style, packed] = await Promise.all([
    readBundle("main.js"),
    readBundle("main.css"),
    promisify(gzip)(JSON.stringify(data), { level: 2 }),
  ]);
  const { tag, title, noScript } = FALLBACK[data.language];
  const policy = `default-src 'none'; script-src ${hashOf(script)}; style-src ${hashOf(style)}; img-src data:; base-uri 'none'; form-action 'none'`;
  return `<!doctype html>
<html lang="${tag}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="wenmai">
<link rel="icon" href="data:,">
<title>${escaped(data.title ?? title)}</title>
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
