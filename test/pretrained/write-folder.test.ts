import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkModelFolder, writeModelFolder } from "../../src/models/write-folder.ts";
import { expectRefusal, folderOf } from "../io/support.ts";

const model = { "wenmai.json": "{}", "2_Dense/weights": [Buffer.from("a"), Buffer.from("b")] };

test("makes the folder and those above it", async () => {
  const path = join(folderOf(), "models/mine");
  await writeModelFolder(path, model);
  expect(readFileSync(join(path, "2_Dense/weights"), "utf8")).toBe("ab");
  expect(readdirSync(join(path, ".."))).toEqual(["mine"]);
});

test("replaces an empty folder, and a saved model through a link", async () => {
  await writeModelFolder(folderOf(), model);
  const root = folderOf({ "old/wenmai.json": "old", "old/config.json": "" });
  symlinkSync("old", join(root, "link"));
  await writeModelFolder(join(root, "link"), model);
  expect(readdirSync(join(root, "old")).sort()).toEqual(["2_Dense", "wenmai.json"]);
  expect(readdirSync(root).sort()).toEqual(["link", "old"]);
});

test("keeps the earlier model if a write fails", async () => {
  const root = folderOf({ "old/wenmai.json": "old" });
  await expectRefusal(writeModelFolder(join(root, "old"), { a: "", "a/b": "" }), /Cannot write/);
  expect(readdirSync(root)).toEqual(["old"]);
  expect(readFileSync(join(root, "old/wenmai.json"), "utf8")).toBe("old");
});

test("refuses to destroy anything else", async () => {
  const root = folderOf({ "notes.txt": "mine" });
  await expectRefusal(writeModelFolder(root, model), /not a saved model/);
  await expectRefusal(checkModelFolder(join(root, "notes.txt")), /it is a file/);
  await expectRefusal(checkModelFolder(join(root, "notes.txt/a/b")), /not a folder/);
  await expectRefusal(checkModelFolder("."), /working folder/);
  expect(readdirSync(root)).toEqual(["notes.txt"]);
});
