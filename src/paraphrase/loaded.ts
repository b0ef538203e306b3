import { stat } from "node:fs/promises";
import { InputError } from "../core/errors.ts";
import type { RunOptions } from "../core/run.ts";
import { openWriter, type Writer } from "../encoders/transformer/trainable/writer.ts";
import { openModel } from "../models/model-files.ts";
import { findCheckpoint } from "../models/weights.ts";

/** A model takes hundreds of megabytes, so it is let go once it has had no use for this long. */
const IDLE_MS = 60_000;

let last:
  | { readonly version: string; readonly model: Promise<Writer>; readonly timer: NodeJS.Timeout }
  | undefined;

function forget(): void {
  clearTimeout(last?.timer);
  last = undefined;
}

/** The model of that name. It is read again only if another was used since, or its weights have changed. */
export async function loadedWriter(name: string, run: RunOptions): Promise<Writer> {
  const weights = await findCheckpoint(await openModel(name, run));
  const { ino, ctimeMs } = await stat(weights);
  const version = JSON.stringify([weights, ino, ctimeMs]);
  if (last?.version !== version) {
    forget();
    last = { version, model: openWriter(name, undefined, run), timer: setTimeout(forget, IDLE_MS).unref() };
    last.model.catch(forget);
  }
  last.timer.refresh();
  const model = await last.model;
  if (model.isHeadNew) throw new InputError("paraphrase.cannotWrite", { model: name });
  return model;
}
