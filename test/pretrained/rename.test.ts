import { renameSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { renamePatiently } from "../../src/models/rename.ts";

vi.mock("node:fs", async (original) => ({ ...(await original()), renameSync: vi.fn() }));

const failWith = (code) => () => {
  throw Object.assign(new Error(code), { code });
};

test("a rename is tried again while the file is in use, and not after any other fault", () => {
  renameSync.mockImplementationOnce(failWith("EPERM")).mockImplementationOnce(failWith("EBUSY"));
  renamePatiently("a", "b");
  expect(renameSync).toHaveBeenCalledTimes(3);
  renameSync.mockImplementationOnce(failWith("ENOENT"));
  expect(() => renamePatiently("a", "b")).toThrow("ENOENT");
});
