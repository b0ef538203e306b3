import { gzipSync } from "node:zlib";
import { Document, FootnoteReferenceRun, Packer, Paragraph, TextRun } from "docx";
import iconv from "iconv-lite";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { readDocuments } from "../../src/io/documents.ts";
import { pdf, typeset } from "./pdf-file.ts";
import { type Content, expectRefusal, folderOf, read } from "./support.ts";
import "../support/typescript-in-children.ts";

const docx = (children: Paragraph[], footnotes = {}) =>
  Packer.toBuffer(new Document({ footnotes, sections: [{ children }] }));
const tagged = (paragraphs: string[]) => paragraphs.map((text) => `<p>${text}</p>`).join("");
const documentOf = async (name: string, content: Content) => (await read(name, content)).documents[0];

const formats: { name: string; save: (title: string, body: string[]) => Content | Promise<Content> }[] = [
  { name: "heading.md", save: (title, body) => [`# ${title}`, ...body].join("\n\n") },
  {
    name: "front-matter.markdown",
    save: (title, body) => [`\ufeff---\r\ntitle: "${title}"\r\n---`, `# ${title}`, ...body].join("\r\n\r\n"),
  },
  {
    name: "page.html",
    save: (title, body) =>
      `<!DOCTYPE html><html><head><title>${title}</title></head><body><h1>${title}</h1>${tagged(body)}</body></html>`,
  },
  { name: "fragment.htm", save: (title, body) => `<h1>${title}</h1>${tagged(body)}` },
  {
    name: "a.docx",
    save: (text, body) =>
      docx([new Paragraph({ text, heading: "Title" }), ...body.map((text) => new Paragraph(text))]),
  },
  { name: "a.pdf", save: (title, body) => pdf([typeset([title, ...body].join("\n\n"))], { title }) },
];

const title = "春雨";
const body = ["好雨知时节，当春乃发生。", "Rain fell all night, and the river rose."];
const text = body.join("\n\n");

describe.each(formats)("$name", ({ name, save }) => {
  test("is one document, with its title apart, and prints nothing", async () => {
    const spies = (["log", "warn", "error"] as const).map((method) => vi.spyOn(console, method));
    onTestFinished(() => void vi.restoreAllMocks());
    const { documents, notes } = await read(name, await save(title, body));
    expect(documents).toEqual([{ id: expect.stringContaining(name), title, text, fields: {} }]);
    expect([...notes, ...spies.flatMap((spy) => spy.mock.calls)]).toEqual([]);
  });

  test("reads the same gzipped and in a folder, even as a corpus", async () => {
    const content = await save(title, body);
    const folder = folderOf({ [name]: content, [`${name}.gz`.toUpperCase()]: gzipSync(content) });
    expect(await readDocuments(folder, { corpus: true })).toMatchObject([
      { title, text },
      { title, text },
    ]);
  });

  test("leaves the title out when asked, unless it is all there is", async () => {
    const [document] = (await read(name, await save(title, body), { title: false })).documents;
    expect([document.title, document.text]).toEqual([undefined, text]);
    expect((await read(name, await save(title, []))).texts).toEqual([title]);
  });

  test.each([{ corpus: true }, { lines: true }])("gives its paragraphs under %j", async (options) => {
    const { documents, notes } = await read(name, await save(title, body), options);
    expect(documents).toMatchObject([title, ...body].map((text, i) => ({ id: i + 1, text })));
    expect(notes).toEqual([expect.stringMatching(/each paragraph/)]);
  });

  test("refuses an empty file by name", () => expectRefusal(read(name, ""), new RegExp(name)));
});

test.each(formats.filter(({ name }) => /html|docx|pdf/.test(name)))(
  "$name is known without its extension",
  async ({ save }) =>
    expect(await documentOf("download", await save(title, body))).toMatchObject({ title, text }),
);

describe("Markdown", () => {
  test.each([
    ["*Soft* **rain** on `roofs` &amp; [streets](http://a.example/x).", "Soft rain on roofs & streets."],
    ["See [it][1] ![logo](a.png) <https://a.example>\n\n[1]: http://a.example", "See it"],
    ["One\n\n```js\nlet a;\n```\n\n    indented\n\nTwo", "One\n\nTwo"],
    ["- [x] one\n- two\n\n> [!NOTE]\n> three", "one\n\ntwo\n\nthree"],
    ["| a | b |\n|---|---|\n| c | d |", "a\n\nb\n\nc\n\nd"],
    ["wrapped\nline  \nbroken", "wrapped line\nbroken"],
    ["**注意：**春雨\n贵如油", "注意：春雨贵如油"],
    ["Rain[^1].\n\n[^1]: Water.", "Rain.\n\nWater."],
    ["<div align=center>Hi</div>\n\n<!-- no -->\n<script>no()</script>", "Hi"],
    ["---\nNot settings.\n\n---\nMore", "Not settings.\n\nMore"],
    ["---\ntags: [a]\n---\nText", "Text"],
  ])("%j", async (markdown, text) => expect((await read("a.md", markdown)).texts).toEqual([text]));

  test.each([
    ["---\ntitle: 'It''s rain' # draft\n---", "It's rain"],
    ["---\ntitle: >\n  Long\n  rain\ndate: 2024\n---", "Long rain"],
    ["---\ntitle: Rain: a history\n---", "Rain: a history"],
    ['+++\ntitle = "1984"\n+++', "1984"],
    ["```\n# comment\n```\nRain *now*\n===", "Rain now"],
  ])("takes its title from %j", async (start, title) => {
    expect(await documentOf("a.md", `${start}\nText`)).toMatchObject({ title, text: "Text" });
  });

  test("nested deeply is read whole or refused", async () => {
    expect((await read("a.md", `${">".repeat(200)} deep`)).texts).toEqual(["deep"]);
    await expectRefusal(read("a.md", `${">".repeat(50_000)} deep`), /a\.md as Markdown/);
  });
});

describe("HTML", () => {
  const story = Array.from(
    { length: 4 },
    (_, i) => `第${i}天，${"春雨落在田野上，农民开始播种，".repeat(3)}河水涨了。`,
  );
  const page = `<!doctype html><meta charset="gbk"><title>春雨来了_新闻网</title><style>p { margin: 0 }</style>
    <nav><a href="/">首页</a></nav><div class="sidebar"><a href="/a">热门文章</a></div>
    <div class="article"><h1>春雨来了</h1>${tagged(story)}<script>track()</script></div><footer>版权所有</footer>`;

  test("gives the article without the site around it, in any encoding", async () => {
    const expected = { title: "春雨来了", text: story.join("\n\n") };
    expect(await documentOf("a.html", page)).toMatchObject(expected);
    expect(await documentOf("a.html", iconv.encode(page, "gbk"))).toMatchObject(expected);
  });

  test.each([
    ["Just words", "Just words"],
    ["<P>One<P>T<b>w</b>o<BR>lines<UL><LI>a<LI>b</UL>", "One\n\nTwo\nlines\n\na\n\nb"],
    ["<html><body><nav>Menu</nav>Hi<script>no()</script></body></html>", "Hi"],
    ["<html><body><footer>Only this</footer></body></html>", "Only this"],
    ["<pre>a\nb</pre><ruby>雨<rt>yǔ</rt></ruby>", "a\nb\n\n雨"],
  ])("%j", async (html, text) => expect((await read("a.html", html)).texts).toEqual([text]));
});

describe("docx", () => {
  test("keeps chapter headings and footnotes as text", async () => {
    const chapter = (text: string) => new Paragraph({ text, heading: "Heading1" });
    const cited = new Paragraph({ children: [new TextRun("Rain."), new FootnoteReferenceRun(1)] });
    const file = await docx([chapter("One"), cited, chapter("Two")], {
      1: { children: [new Paragraph("Water.")] },
    });
    const { title, text } = await documentOf("a.docx", file);
    expect([title, text]).toEqual([undefined, "One\n\nRain.\n\nTwo\n\nWater."]);
  });

  test("is refused when cut short", async () => {
    const file = (await docx([new Paragraph("Rain")])).subarray(0, 900);
    await expectRefusal(read("a.docx", file), /a\.docx as a Word document.*without a password/);
  });
});

describe("PDF", () => {
  const textOf = async (...pages: string[]) => (await documentOf("a.pdf", pdf(pages.map(typeset)))).text;

  test("keeps lines, and parts paragraphs and pages", async () => {
    expect(await textOf("one\ntwo\n\nthree", "four")).toBe("one\ntwo\n\nthree\n\nfour");
  });

  test("follows a sentence onto the next page", async () => {
    expect(await textOf("The rain fell on\nthe hills and on", "the sea.")).toBe(
      "The rain fell on\nthe hills and on\nthe sea.",
    );
  });

  test("tells paragraphs by size and indent in double-spaced text", async () => {
    const lines = [
      { text: "Heading", size: 16 },
      { text: "It rained on the hills and the sea", x: 70 },
      { text: "all day." },
      { text: "It cleared over the hills and the sea", x: 70 },
      { text: "at night." },
    ].map((line, i) => ({ ...line, y: 700 - 23 * i }));
    expect((await documentOf("a.pdf", pdf([lines]))).text).toBe(
      "Heading\n\nIt rained on the hills and the sea\nall day.\n\nIt cleared over the hills and the sea\nat night.",
    );
  });

  test.each([
    ["an exam-\nple, of rain", "an example,\nof rain"],
    ["an exam-\nple\nof rain", "an example\nof rain"],
    ["well-known or well-\nknown", "well-known or well-known"],
    ["state-of-\nthe-art Anglo-\nSaxon art", "state-of-the-art\nAnglo-Saxon\nart"],
    ["pages 3-\n5 -\nor so", "pages 3-\n5 -\nor so"],
  ])("mends %j", async (page, text) => expect(await textOf(page)).toBe(text));

  test("ignores a stored title that the text does not show", async () => {
    const file = pdf([typeset("Rain")], { title: "Microsoft Word - draft.doc" });
    expect(await documentOf("a.pdf", file)).not.toHaveProperty("title");
  });

  test("without text is an error alone, and a blank document among others", async () => {
    await expectRefusal(read("scan.pdf", pdf([[]])), /scan\.pdf holds no text.*OCR/);
    const notes: string[] = [];
    const folder = folderOf({ "part.pdf": pdf([typeset("Rain"), []]), "scan.pdf": pdf([[]]) });
    const documents = await readDocuments(folder, { onNote: (note) => notes.push(note) });
    expect(documents.map(({ text }) => text)).toEqual(["Rain", ""]);
    expect(notes).toEqual([
      expect.stringMatching(/part\.pdf holds no text on 1 of its 2 pages, starting with page 2/),
      expect.stringMatching(/scan\.pdf holds no text\./),
    ]);
  });

  test("is refused when encrypted or damaged", async () => {
    const page = typeset("Rain");
    await expectRefusal(
      read("a.pdf", pdf([page], { locked: true })),
      /a\.pdf is encrypted.*without the password/,
    );
    await expectRefusal(read("a.pdf", pdf([page]).subarray(0, 300)), /Cannot read .*a\.pdf as a PDF/);
  });
});
