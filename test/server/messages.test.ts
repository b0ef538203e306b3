import { expect, test } from "vitest";
import { InputError } from "../../src/core/errors.ts";
import { OptionError } from "../../src/core/options.ts";
import { word } from "../../src/server/page/messages.ts";
import { APP_STRINGS } from "../../src/server/page/strings.ts";
import { errorBody, faultOf } from "../../src/server/refusal.ts";

const { en, zh } = APP_STRINGS;
const sent = (error) => JSON.parse(JSON.stringify(errorBody(faultOf(error)))).error;

test("an error goes out with its code and parameters, from which the page words it", () => {
  const error = sent(new InputError("server.tooManyJobs", { most: 200 }));
  expect(error).toEqual({
    message: "The limit is 200 jobs. Delete some.",
    type: "invalid_request_error",
    param: null,
    code: "server.tooManyJobs",
    params: { most: 200 },
  });
  expect([word(en, error), word(zh, error)]).toEqual([error.message, "最多保留 200 项分析，请先删除一些。"]);
});

test("the page calls an option by its field's label", () => {
  const error = sent(new OptionError("topics", "options.needed"));
  expect([error.param, word(en, error), word(zh, error)]).toEqual([
    "topics",
    "“Number of topics” is needed.",
    "“主题数”不能省略。",
  ]);
});

test("a code that another release saved falls back on its text", () => {
  expect(word(en, { code: "gone", params: {}, message: "As it was." })).toBe("As it was.");
});
