import { expect, test } from "vitest";
import { findFolded } from "../../src/report/page/fold.ts";
import { searchDocuments, wholeWord } from "../../src/report/page/search.ts";

const marks = (text, source) =>
  Array.from(findFolded(text, new RegExp(source, "gu")), ({ start, end }) => text.slice(start, end));

test.each([
  ["don't", "Don’t, don't, DON´T or donut", ["Don’t", "don't", "DON´T"]],
  ["don’t", "don't", ["don't"]],
  ["gdp", "中国ＧＤＰ和GDP", ["ＧＤＰ", "GDP"]],
  ["cafe", "Café… cafe\u0301!", ["Café", "cafe\u0301"]],
  ["of", "😀 oﬃce", ["oﬃ"]],
  ["e-mail", "e‑mail, e–mail, e-\u00admail", ["e‑mail", "e–mail", "e-\u00admail"]],
  ["war", "toward wars", ["war", "war"]],
  ['"war"', "War, toward wars, post-war", ["War", "war"]],
  ["“cold war”", "a cold\nwar, a cold ward", ["cold\nwar"]],
  ['"10"', "2010, 10 or 100", ["10"]],
  ["「外卖」", "点外卖吧", ["外卖"]],
  ['"war"', "award", []],
])("a search for %s marks what it finds, as it was written", (query, text, expected) => {
  const { terms, rows } = searchDocuments({ titles: ["", ""], texts: ["", text] }, query);
  expect(marks(text, terms[0])).toEqual(expected);
  expect(rows).toEqual(expected.length > 0 ? [1] : []);
});

test("words may be in the title or the text, but a phrase is in one of them", () => {
  const documents = { titles: ["cold"], texts: ["war"] };
  expect(searchDocuments(documents, "war cold").rows).toEqual([0]);
  expect(searchDocuments(documents, '"cold war"').rows).toEqual([]);
  expect(searchDocuments(documents, ' " " ')).toBeUndefined();
});

test.each([
  ["bank", "Banks embank a bank's banker", ["Banks", "bank"]],
  ["treaties", "a treaty treats treaties", ["treaty", "treaties"]],
  ["C++", "C++ or C", ["C++"]],
  ["interest rate", "interest\nrates", ["interest\nrates"]],
  ["AI芯片", "国产ＡＩ芯片厂", ["ＡＩ芯片"]],
])("the word %s is marked in its plain forms", (word, text, expected) => {
  expect(marks(text, wholeWord(word))).toEqual(expected);
});
