import fc from "fast-check";

const PIECES = [
  ..."The cat|Dr.|U.S.|3.5%|C++|GPT-4|don't|自然语言|臺灣|處理|𠮷|㗲|😀|👨‍👩‍👧|ＡＢＣ|é|東京タワー|مرحبا".split(
    "|",
  ),
  ..."&nbsp;|&eacute;|<br>|http://a.b/c|a@b.co|。|！|”|“|，|.|?|-|'|&| | | |\u3000|\n|\r\n|\n\n|\t|\ud83d".split(
    "|",
  ),
];

/** Mixed text full of what breaks offsets. */
export const awkwardText = fc
  .array(fc.oneof({ weight: 9, arbitrary: fc.constantFrom(...PIECES) }, fc.string({ unit: "grapheme" })), {
    maxLength: 40,
    size: "max",
  })
  .map((pieces) => pieces.join(""));

export const SEEDED = { seed: 1, numRuns: 300 };
