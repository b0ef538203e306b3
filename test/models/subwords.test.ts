import { test } from "vitest";
import { openModel } from "../../src/models/model-files.ts";
import { createTokenizer, tokenizerDefinition } from "../../src/text/subwords/tokenizer.ts";
import { expectPythonIds, python } from "../text/subwords/support.ts";

test.each(Object.entries(python.real))("%s gives Python's token ids", async (name, expected) => {
  expectPythonIds(await createTokenizer(await tokenizerDefinition(await openModel(name))), expected);
});
