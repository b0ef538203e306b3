import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { COMMANDS } from "../src/cli/commands.ts";
import * as library from "../src/index.ts";

const root = join(import.meta.dirname, "..");
const read = (path) => readFileSync(join(root, path), "utf8");
const guides = readdirSync(join(root, "docs")).flatMap((name) =>
  name.endsWith(".md") ? `docs/${name}` : [],
);

test("the library reference lists every export", () => {
  expect(Object.keys(library).filter((name) => !read("docs/library.md").includes(`\`${name}`))).toEqual([]);
});

test("the guides mention every flag", async () => {
  const flagsOf = (command) => [
    ...command.options.map(({ long }) => long),
    ...command.commands.flatMap(flagsOf),
  ];
  const commands = await Promise.all(Object.values(COMMANDS).map(({ load }) => load()));
  const mentioned = new Set(
    guides
      .map(read)
      .join("\n")
      .match(/--[a-z-]+/g),
  );
  expect([...new Set(commands.flatMap(flagsOf))].filter((flag) => !mentioned.has(flag))).toEqual([]);
});

test.each(["README.md", "README.zh-CN.md"])("%s links to every guide", (name) => {
  expect(guides.filter((guide) => !read(name).includes(`(${guide})`))).toEqual([]);
});

test.each(["README.md", "README.zh-CN.md", "CONTRIBUTING.md", ...guides])(
  "the links of %s lead somewhere",
  (page) => {
    const anchorOf = (heading) =>
      heading
        .toLowerCase()
        .replace(/[^\p{L}\p{N} -]/gu, "")
        .trim()
        .replaceAll(" ", "-");
    const broken = [...read(page).matchAll(/]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)/g)].filter(
      ([, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page;
        if (!existsSync(join(root, target))) return true;
        return (
          anchor &&
          !read(target)
            .match(/^#+ .*/gm)
            .map(anchorOf)
            .includes(anchor)
        );
      },
    );
    expect(broken.map(([link]) => link)).toEqual([]);
  },
);
