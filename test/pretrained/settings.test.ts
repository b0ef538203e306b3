import { join } from "node:path";
import { expect, test } from "vitest";
import { hubSettings } from "../../src/models/hub/settings.ts";
import { folderOf } from "../io/support.ts";

test("a stored token goes to the hub and never to a mirror", () => {
  const HF_HOME = folderOf({ token: "stored\n", other: "elsewhere" });
  const tokenWith = (env = {}) => hubSettings({ HF_HOME, ...env }).token;
  expect(tokenWith()).toBe("stored");
  expect(tokenWith({ HF_TOKEN: "given" })).toBe("given");
  expect(tokenWith({ HF_TOKEN_PATH: join(HF_HOME, "other") })).toBe("elsewhere");
  expect(tokenWith({ HF_TOKEN_PATH: join(HF_HOME, "none") })).toBeUndefined();
  expect(tokenWith({ HF_HUB_DISABLE_IMPLICIT_TOKEN: "1" })).toBeUndefined();
  expect(tokenWith({ HF_ENDPOINT: "https://mirror.example" })).toBeUndefined();
});
