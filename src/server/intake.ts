import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import type { HttpBindings } from "@hono/node-server";
import { LIMITS } from "../core/limits.ts";
import { refusal } from "./refusal.ts";

const busy = () => refusal(429, "server.busy");

/** Takes in requests and their bodies, within the limits. Bodies are left as bytes, for a worker to parse. */
export class Intake {
  private requests = 0;
  private heldBytes = 0;

  async admit(answer: () => Promise<void>): Promise<void> {
    if (this.requests >= LIMITS.requests) throw busy();
    this.requests++;
    try {
      await answer();
    } finally {
      this.requests--;
    }
  }

  /** Holds a body in memory for as long as it is used. */
  async read<Result>(
    http: HttpBindings,
    use: (body: Buffer) => Promise<Result>,
    limit: number = LIMITS.callBytes,
  ): Promise<Result> {
    const chunks: Buffer[] = [];
    let size = 0;
    try {
      for await (const chunk of chunksOf(http, limit)) {
        size += chunk.length;
        this.heldBytes += chunk.length;
        if (this.heldBytes > LIMITS.heldBytes) throw busy();
        chunks.push(chunk);
      }
      return await use(Buffer.concat(chunks.splice(0)));
    } finally {
      this.heldBytes -= size;
    }
  }

  save(http: HttpBindings, path: string): Promise<void> {
    return pipeline(chunksOf(http, LIMITS.jobBytes), createWriteStream(path));
  }
}

async function* chunksOf({ incoming }: HttpBindings, limit: number): AsyncGenerator<Buffer> {
  const check = (size: number) => {
    if (size > limit) throw refusal(413, "server.tooLarge", { megabytes: limit / 1e6 });
  };
  check(Number(incoming.headers["content-length"] ?? 0));
  let size = 0;
  try {
    // The connection must outlive a refusal, in order to carry it.
    for await (const chunk of incoming.iterator({ destroyOnReturn: false })) {
      size += chunk.length;
      check(size);
      yield chunk;
    }
  } catch (error) {
    throw incoming.errored ? refusal(400, "server.cutShort") : error;
  }
}
