import { expect, test } from "vitest";
import { confine } from "../../src/compute/confined/confine.ts";
import { message } from "../../src/core/messages/message.ts";
import { expectRefusal } from "../io/support.ts";
import { crash, hoard, pages, spin } from "./decoders.ts";
import "../support/typescript-in-children.ts";

const module = new URL("./decoders.ts", import.meta.url).href;
const start = (run, task?, terms?) =>
  confine({ module, run }, task, {
    bytes: 3e8,
    seconds: 30,
    refusal: message("files.tooCostly", { name: "a.pdf", gigabytes: 0.3 }),
    ...terms,
  });

async function all(items) {
  const list = [];
  for await (const item of items) list.push(item);
  return list;
}

test("items come in order, also from two decoders that are read by turns", async () => {
  const [one, other] = [start(pages, { count: 20 }), start(pages, { count: 20 })];
  for (let page = 0; page < 20; page++)
    expect([(await one.next()).value, (await other.next()).value]).toMatchObject([{ page }, { page }]);
  expect([await all(one), await all(other)]).toEqual([[], []]);
});

test("small inputs share a process, even when they are opened at once", async () => {
  const lists = await Promise.all(Array.from({ length: 20 }, () => all(start(pages, { count: 1 }))));
  expect(new Set(lists.flat().map(({ pid }) => pid)).size).toBe(1);
});

test("a decoder's refusal arrives as one", () =>
  expectRefusal(all(start(pages, { count: 5, fault: "a.pdf" })), /^a\.pdf is empty\.$/));

test("work past its memory or its time is refused, and the next is done", async () => {
  await expectRefusal(all(start(hoard)), /takes more than/);
  await expectRefusal(all(start(spin, undefined, { seconds: 0.5 })), /takes more than/);
  expect(await all(start(pages, { count: 2 }))).toHaveLength(2);
});

test("a process that fails is not said to be past its budget", () =>
  expect(all(start(crash))).rejects.toThrow(/ended with code 9/));

test("an abort stops a decoder that never yields", async () => {
  const controller = new AbortController();
  const items = start(spin, undefined, { signal: controller.signal });
  await items.next();
  controller.abort();
  await expect(items.next()).rejects.toBe(controller.signal.reason);
});

test("the process ends when its reader stops early", async () => {
  const items = start(pages, { count: 100 });
  const { pid } = (await items.next()).value;
  await items.return(undefined);
  await expect
    .poll(
      () =>
        Promise.resolve(pid)
          .then((id) => process.kill(id, 0))
          .catch(() => false),
      { timeout: 20_000 },
    )
    .toBe(false);
});
