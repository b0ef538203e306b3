import { InputError } from "../../src/core/errors.ts";

export async function* pages({ count, fault = "" }) {
  for (let page = 0; page < count; page++) yield { page, pid: process.pid, text: "a".repeat(300_000) };
  if (fault) throw new InputError("files.empty", { name: fault });
}

export async function* hoard() {
  const kept = [];
  while (kept.length < 2000) kept.push(Buffer.alloc(1e6, 1));
  yield kept.length;
}

export async function* spin() {
  yield "a".repeat(2e6);
  for (;;);
}

export async function* crash() {
  yield process.exit(9);
}
