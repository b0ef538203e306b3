import { expect, test } from "vitest";
import { InputError } from "../src/core/errors.ts";
import { ENGLISH } from "../src/core/messages/en/index.ts";
import { wordIn } from "../src/core/messages/wording.ts";
import { CHINESE } from "../src/core/messages/zh/index.ts";
import { notify } from "../src/core/run.ts";
import { fitTopics } from "../src/index.ts";

test("English and Chinese have the same codes", () => {
  expect(Object.keys(CHINESE).sort()).toEqual(Object.keys(ENGLISH).sort());
});

test("every Chinese sentence is in Chinese", () => {
  const others = Object.entries(CHINESE).filter(([, word]) => !/\p{Script=Han}/u.test(String(word)));
  expect(others.map(([code]) => code)).toEqual([]);
});

test("an error has a code and parameters, which survive JSON and give either language", async () => {
  const error = await fitTopics(["a"], { topics: 0 }).catch((error) => error);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toBe('Option "topics" cannot be 0: expected number to be >=1.');
  expect(wordIn(CHINESE, JSON.parse(JSON.stringify(error.data)))).toBe("不能是 0：不能小于 1。");
});

test("a note's code goes only to a listener that asks for it", () => {
  const heard = [];
  notify({ onNote: (...all) => heard.push(all) }, "options.notObject");
  notify({ onNote: (_, note) => heard.push(note) }, "options.notObject");
  expect(heard).toEqual([["The options must be an object."], { code: "options.notObject", params: {} }]);
});
