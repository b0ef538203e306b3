import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { fileOf, fixture, folderOf, label } from "../io/support.ts";

/** UTF-8, each cell as it is shown, and a file for each sheet. */
const AS_SHOWN = "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,false,true,true,false,false,-1";

test("LibreOffice shows in our workbooks what it showed in the user's files", async () => {
  const folder = folderOf();
  const table =
    "text,zip,price,phone,date,wait\n=1+1,007,1.50,13800000000,2024-01-05 09:30:00+08:00,30:00:00\n";
  const sheets = [
    {
      name: "Topics",
      columns: ["label", "share"],
      rows: [["早餐 & <co>", { value: 0.125, format: "0.0%" }]],
    },
  ];
  const books = {
    before: fixture("libreoffice.xlsx"),
    after: (await label([fixture("libreoffice.xlsx")], "xlsx", sheets)).out,
    fresh: (await label([fileOf("a.csv", table)], "xlsx", sheets)).out,
  };
  for (const [name, path] of Object.entries(books)) copyFileSync(path, join(folder, `${name}.xlsx`));
  const profile = `-env:UserInstallation=${pathToFileURL(join(folder, "profile"))}`;
  const names = Object.keys(books).map((name) => `${name}.xlsx`);
  execFileSync("soffice", [profile, "--headless", "--convert-to", AS_SHOWN, ...names], {
    cwd: folder,
    stdio: "pipe",
  });
  const shown = (name) => Papa.parse(readFileSync(join(folder, `${name}.csv`), "utf8").trim()).data;

  const after = shown("after-Reviews");
  expect(after.map((cells) => cells.slice(0, 11))).toEqual(shown("before-Reviews"));
  expect(after.slice(2, 4).map((cells) => cells.slice(11))).toEqual([
    ["id", "topic", "topic_label"],
    ["1", "0", "<0>"],
  ]);
  expect(shown("fresh-Sheet1").map((cells) => cells.slice(0, 6))).toEqual(Papa.parse(table.trim()).data);
  for (const name of ["after", "fresh"])
    expect(shown(`${name}-Topics`)).toEqual([
      ["label", "share"],
      ["早餐 & <co>", "12.5%"],
    ]);
});
