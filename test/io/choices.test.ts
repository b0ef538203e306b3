import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";
import iconv from "iconv-lite";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { readDocuments } from "../../src/io/documents.ts";
import { openZip } from "../../src/io/sources/zip.ts";
import { expectRefusal, folderOf, read, readAll } from "./support.ts";

const ENGLISH = [
  "The room was clean and the bed was comfortable, though the street was loud at night",
  "Breakfast coffee was cold and the eggs were stale on both of the days that we came",
  "Front desk staff were friendly at check in and found us a table for the evening",
  "The parking garage was expensive and far away, so we walked back in the rain",
];
const CHINESE = [
  "房间很干净，床也很舒服",
  "早餐的咖啡是凉的，鸡蛋不新鲜",
  "前台态度很好，入住很快",
  "停车场收费太贵而且很远",
];
const SUBJECTS = [
  "Clean but rather loud",
  "Cold coffee again today",
  "Very kind staff here",
  "Far too expensive",
];

const csv = (columns) =>
  Papa.unparse([
    Object.keys(columns),
    ...ENGLISH.map((_, i) => Object.values(columns).map((cells) => cells[i])),
  ]);
const rows = (texts = ENGLISH, start = (i) => `${i},`) =>
  texts.map((text, i) => `${start(i)}"${text}"\n`).join("");

describe("the text column", () => {
  test.each([
    ["留言", { 评价: ["好评", "差评", "好评", "差评"], 留言: CHINESE }],
    ["Why?", { review: [5, 1, 4, 2], "Why?": ENGLISH }],
    ["Q3", { content: ["yes", "no", "yes", "yes"], Q3: ENGLISH }],
    ["details", { message: SUBJECTS, details: ENGLISH }],
    ["details", { subject: SUBJECTS, details: ENGLISH }],
    ["body", { text: SUBJECTS, body: ENGLISH }],
    ["text", { text: SUBJECTS, resolution: ENGLISH }],
    ["comment", { comment: SUBJECTS, "Owner reply": ENGLISH }],
    ["评论", { 商品名称: CHINESE.map((text) => text.repeat(4)), 评论: CHINESE }],
    ["answer", { question: Array(4).fill(ENGLISH[0]), answer: SUBJECTS }],
    [
      "answer",
      { link: ENGLISH.map((text) => `https://a.example/${text.replaceAll(" ", "-")}`), answer: SUBJECTS },
    ],
    ["Q2", { hotel: ["Grand Harbour Hotel", "Inn", "The Old Mill", "Inn"], Q2: ["", "", ENGLISH[0], ""] }],
  ])("is %s in table %#", async (textField, columns) => {
    const { documents, used } = await read("a.csv", csv(columns));
    expect(documents.map((document) => document.textField)).toEqual(Array(4).fill(textField));
    expect(used).toEqual([expect.stringContaining(`text from "${textField}"`)]);
  });

  test("is not given up because its blanks come first", async () => {
    const { texts } = await read("a.csv", `offer,comment\n${`"${ENGLISH[0]}",\n`.repeat(1500)}x,Good\n`);
    expect([texts[0], texts.at(-1)]).toEqual(["", "Good"]);
  });

  test("must hold some words", async () => {
    await expectRefusal(read("a.csv", "id,text\n1,\n2, \n"), /no words under "text".*--text-field/);
    await expectRefusal(read("a.csv", "id,review\n1,5\n2,4\n", { corpus: true }), /no words under "review"/);
  });

  test.each([{}, { textField: "comment" }])("may differ between tables, under %j", async (options) => {
    const files = { "a.csv": `n,comment\n${rows()}`, "b.csv": `n,反馈意见\n${rows(CHINESE)}` };
    const { texts, used } = await readAll(files, options);
    expect(texts).toEqual([...ENGLISH, ...CHINESE]);
    expect(used).toEqual([
      expect.stringMatching(/a\.csv.*"comment"/),
      expect.stringMatching(/b\.csv.*"反馈意见"/),
    ]);
    await expectRefusal(readAll(files, { textField: "coment" }), /no field "coment"/);
  });
});

test.each([
  ["提交时间", { 提交时间: ["2024/1/5 9:30", "2024/1/6 9:30", "TBD", "2024/2/1 0:00"] }],
  ["left", { left: ["24-02-2015 11.35", "25-02-2015 09.05", "01-03-2015 23.59", "02-03-2015 00.10"] }],
  [
    "closedAt",
    {
      time: ["5 min", "2 min", "1 min", "9 min"],
      closedAt: [1706772600, 1706859000, 1706945400, 1707031800],
    },
  ],
  [undefined, { overtime: [45306, 45307, 45308, 45309], version: ["1.2.10", "1.2.11", "1.3.1", "2.1.1"] }],
  [undefined, { "Date of birth": ["1980-01-05", "1991-02-06", "1975-03-07", "2001-04-08"] }],
])("the date column is %s in table %#", async (column, columns) => {
  const { documents } = await read("a.csv", csv({ ...columns, text: ENGLISH }));
  expect(documents[0].date).toBe(column && String(columns[column][0]));
});

describe("the header", () => {
  const dated = rows(ENGLISH, (i) => `2024-01-0${i + 1},${i},`);

  test.each([
    [`Title,Guest survey\nExported,2024-03-01\n\nid,text\n${rows()}`, /line 4 .* header/],
    [`标题,满意度调查\n编号,内容\n${rows()}`, /line 2 .* header/],
    [`Survey,Spring guests\n\nQ1,Q2\n${rows()}`, /line 3 .* header/],
    [`Survey,Spring guests,\n,,\nWhen,Stars,Anything else?\n${dated}`, /line 3 .* header/],
    [
      `StartDate,Q1,Q2\nStart Date,Rate us,Any comments?\n"{""ImportId"":""a""}",,\n${dated}`,
      /down to line 3/,
    ],
    [`StartDate,UserScore,Q2\nStart Date,User Score,Any comments?\n${dated}`, /down to line 2/],
    [`time,score,content\n时间,评分,内容\n${dated}`, /down to line 2/],
    [`Respondent,Anything else?\n,Open-Ended Response\n${rows()}`, /down to line 2/],
    [
      `Spring survey\n\nNo;Remarks\n${ENGLISH.map((text, i) => `${i};${text}`).join("\n")}`,
      /line 3 .* header/,
    ],
    [`# Exported: 2024\n# Source: Shop\nWhen,Stars,Why?\n${dated}`, /line 3 .* header/],
    [dated, /first row .* as a document/],
    [rows(ENGLISH, (i) => `${i % 2 ? "good" : "bad"},`), /first row .* as a document/],
  ])("is found, with a note, in table %#", async (content, note) => {
    const { texts, notes } = await read("a.csv", content);
    expect(texts).toEqual(ENGLISH);
    expect(notes).toEqual([expect.stringMatching(note)]);
  });

  test.each([
    `2023,2024,What could we do better next year?\n${rows(ENGLISH, (i) => `${i},${i},`)}`,
    `when,stars,text\n${dated.replace("2024-01-01,0", "N/A,N/A")}`,
    `kind,remarks\n${rows(ENGLISH, () => "Feedback,")}`,
    `Remarks\n${ENGLISH.join("\n")}`,
    `What could we do better?\n${ENGLISH.join("\n")}`,
    `who,text\n${rows(ENGLISH, () => "Li,").replace("\n", "\n\n")}`,
  ])("costs no row of table %#", async (content) => {
    expect(await read("a.csv", content)).toMatchObject({ texts: ENGLISH, notes: [] });
  });
});

describe("damaged text", () => {
  const table = `id,text\n${rows(CHINESE)}`;

  test.each([1, 2])("a character cut to %i bytes is the only loss", async (length) => {
    const content = Buffer.concat([
      Buffer.from(`${table}4,很`),
      Buffer.from("好").subarray(0, length),
      Buffer.from("\n"),
    ]);
    const { texts, notes } = await read("a.csv", content);
    expect(texts).toEqual([...CHINESE, "很\ufffd"]);
    expect(notes).toEqual([expect.stringMatching(/as utf-8.*line 6/)]);
  });

  test.each([
    ["gbk", CHINESE],
    [
      "big5",
      [
        "房間很乾淨，床也很舒服",
        "早餐的咖啡是涼的，雞蛋不新鮮",
        "服務人員的態度很好",
        "停車場收費太貴而且很遠",
      ],
    ],
  ])("so it is in %s", async (encoding, texts) => {
    const cut = iconv.encode(`id,text\n${rows(texts)}4,很好`, encoding).subarray(0, -1);
    const result = await read("a.csv", Buffer.concat([cut, Buffer.from("\n5,OK\n")]));
    expect(result.texts).toEqual([...texts, "很\ufffd", "OK"]);
    expect(result.notes[1]).toMatch(/line 6/);
  });

  test("rows in a second encoding are refused", () => {
    const content = Buffer.concat([Buffer.from(table.repeat(9)), iconv.encode(`4,${CHINESE[0]}\n`, "gbk")]);
    return expectRefusal(read("a.csv", content), /Line 46 .* not utf-8/);
  });

  test.each([
    "The café’s crème brûlée was “naïve”, but we liked it",
    `${ENGLISH.map((text) => `${text}, and it’s true`).join("\n")}\nA café too`,
    "Très belle chambre\nLe petit déjeuner est très bon\nHôtel bien tenu\nPrès de la gare\nBon café",
  ])("Windows-1252 is not taken for damage: %#", async (text) => {
    expect((await read("a.txt", iconv.encode(text, "cp1252"))).texts).toEqual([text]);
  });
});

describe("a file that holds no documents", () => {
  const png = Buffer.from(
    "89504e470d0a1a0a0000000d49484452000000010000000108060000001f15c4890000000a49444154",
    "hex",
  );
  const noise = Buffer.from(Array.from({ length: 4000 }, (_, i) => (i * i * i + 7 * i) % 251));

  test.each([
    ["a.png", png, /is a picture \(png\).*OCR/],
    ["a.csv", png, /is a picture/],
    ["a.feather", Buffer.concat([Buffer.from("ARROW1\0\0"), noise]), /data file .*arrow.*Parquet or CSV/],
    ["a.bin", noise, /binary file/],
    ["a.xls", "<table><tr><td>Rain</td></tr></table>", /web page .* save it as \.xlsx/],
    ["a.xls", iconv.encode("\ufeff<html><table></table></html>", "utf16le"), /web page/],
    ["a.eml", "Subject: Rain\n\nIt rained.", /saved mail/],
    ["piped", "1\n00:00:00,000 --> 00:00:01,000\nRain\n", /subtitle/],
    ["a.doc", "{\\rtf1 Rain}", /document in another format/],
    ["a.pptx", zipSync({ "[Content_Types].xml": strToU8("<Types/>") }), /document in another format/],
  ])("%s is refused as what it is: %#", async (name, content, message) => {
    for (const encoding of [undefined, "gbk", "utf-16le"])
      await expectRefusal(read(name, content, { encoding }), message);
  });

  test("is skipped among texts, with a note", async () => {
    const texts = { "rain.txt": "Rain", "snow.txt": "Snow", "wind.txt": "Wind" };
    const others = {
      "a.docx": "",
      "b.csv": "file,year\nx,2024\n",
      "c.csv": "file,description\nrain,Wet\nsnow,Cold\n",
    };
    const result = await readAll({ ...texts, ...others });
    expect(result.texts).toEqual(Object.values(texts));
    expect(result.notes).toEqual(
      Object.keys(others).map((name) => expect.stringMatching(`Skipped .*${name}`)),
    );
  });
});

describe("a zip", () => {
  const zip = (files) =>
    zipSync(Object.fromEntries(Object.entries(files).map(([name, data]) => [name, Buffer.from(data)])));

  test("of documents is read as their folder is", async () => {
    const files = {
      "x/b.md": "*Snow*",
      "x/a.txt.gz": gzipSync("Rain"),
      "x/c.png": "",
      "__MACOSX/x/._b.md": "?",
    };
    const { documents, notes } = await read("a.zip", zip(files));
    expect(documents).toMatchObject([
      { id: expect.stringMatching(/a\.zip\/x\/a\.txt\.gz$/), text: "Rain" },
      { text: "Snow" },
    ]);
    expect(notes).toEqual([expect.stringContaining('"x/c.png"')]);
  });

  test("of one table gives that table's documents", async () => {
    const table = `text\n${rows(ENGLISH, () => "")}`;
    const { documents, notes } = await read("a.zip", zip({ "a.csv": table, "README.md": "About the data" }));
    expect(documents).toEqual((await read("a.csv", table)).documents);
    expect(notes).toEqual([expect.stringMatching(/Skipped .*README/)]);
  });

  test("may name its files in GBK, but not outside its folder", async () => {
    const named = (name) =>
      Buffer.from(
        Buffer.from(zip({ "abcd.txt": "a" }))
          .toString("latin1")
          .replaceAll("abcd", name),
        "latin1",
      );
    expect([
      ...(await openZip(named(iconv.encode("春雨", "gbk").toString("latin1")), "a.zip")).keys(),
    ]).toEqual(["春雨.txt"]);
    await expectRefusal(openZip(named("../a"), "a.zip"), /Cannot read a\.zip .*relative path/);
  });
});

test("a page's comments are kept among its paragraphs, and else named in a note", async () => {
  const article = `<article>${`<p>${ENGLISH.join(". ")}</p>`.repeat(2)}</article>`;
  const comments = SUBJECTS.concat(CHINESE, ENGLISH[0]);
  const page = `<html><body>${article}<div id="comments">${comments.map((text) => `<div class="comment"><p>${text}</p><a href="/r">Reply</a></div>`).join("")}</div><footer>© 2024</footer></body></html>`;
  expect((await read("a.html", page, { lines: true })).texts.slice(2)).toEqual(comments);
  expect((await read("a.html", page)).notes).toEqual([
    expect.stringMatching(/Left out .*"Clean but rather loud".*--lines/),
  ]);
});

describe("data frames", () => {
  const { layouts } = JSON.parse(readFileSync(join(import.meta.dirname, "fixtures/pandas.json"), "utf8"));

  test.each(Object.keys(layouts))("pandas' JSON in the %s layout gives its rows", async (layout) => {
    const { documents } = await read("a.json", layouts[layout]);
    expect(documents.map(({ fields }) => fields)).toMatchObject(JSON.parse(layouts.records));
  });

  test("rows keep labels of their own, and columns may be lists", async () => {
    const [first] = (await read("a.json", '{"text": {"r1": "a", "r2": "b"}}')).documents;
    expect(first.fields).toEqual({ index: "r1", text: "a" });
    expect((await read("a.json", '{"n": [1, 2], "text": ["a", "b"]}')).texts).toEqual(["a", "b"]);
  });

  test("a folder's name is a column only where the folder is read", async () => {
    const folder = folderOf({ "city=S%C3%A3o Paulo/year=2024/a.csv": "text\nRain" });
    const fieldsOf = async (path) => (await readDocuments(path))[0].fields;
    expect(await fieldsOf(folder)).toEqual({ text: "Rain", city: "São Paulo", year: 2024 });
    expect(await fieldsOf(join(folder, "city=S%C3%A3o Paulo/year=2024/a.csv"))).toEqual({ text: "Rain" });
  });
});
