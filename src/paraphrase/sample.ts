import { range, sum, topIndices } from "../core/arrays.ts";
import { randomSource } from "../core/random.ts";
import { checkpoint, type RunOptions } from "../core/run.ts";
import type { Sequence } from "../encoders/transformer/trainable/sequences.ts";
import type { Writer } from "../encoders/transformer/trainable/writer.ts";
import { openDecoder } from "./decoder.ts";

/** Each token is drawn from this many of the likeliest. */
const CHOICES = 5;

/** The samples that have so far written the same tokens. */
interface Draft {
  readonly tokens: readonly number[];
  readonly sees: readonly number[];
  readonly samples: number;
}

/** The distinct texts that some samples write after a source. A sample that does not end in time is left out. */
export async function sampleTexts(
  model: Writer,
  source: Sequence,
  settings: RunOptions & { samples: number; longest: number; threads: number },
): Promise<(readonly number[])[]> {
  const [end] = model.tokenizer.after;
  const banned = Object.entries(model.vocabulary).flatMap(([token, id]) =>
    /^\[\w+]$/.test(token) && id !== end ? id : [],
  );
  const random = randomSource(settings.seed ?? 0);
  const decoder = await openDecoder(model, settings.threads);
  const finished: (readonly number[])[] = [];
  try {
    const whole = range(source.ids.length);
    const first = source.ids.map((id, position) => ({ id, position, isSecond: false, sees: whole }));
    let logits = await decoder.read(first, whole.slice(-1));
    let drafts: Draft[] = [{ tokens: [], sees: whole, samples: settings.samples }];
    for (let length = 0; ; length++) {
      await checkpoint(settings, "Writing", finished.length, settings.samples);
      const longer: Draft[] = [];
      for (const [index, { tokens, sees, samples }] of drafts.entries()) {
        for (const id of banned) logits[index][id] = -Infinity;
        for (const [id, count] of draw(logits[index], samples, random)) {
          if (id === end) finished.push(tokens);
          else
            longer.push({
              tokens: [...tokens, id],
              sees: [...sees, decoder.tokensRead() + longer.length],
              samples: count,
            });
        }
      }
      if (longer.length === 0 || length === settings.longest) return finished;
      drafts = longer;
      const position = whole.length + length;
      const next = drafts.map(({ tokens, sees }) => ({ id: tokens[length], position, isSecond: true, sees }));
      logits = await decoder.read(next, range(next.length));
    }
  } finally {
    await decoder.release();
  }
}

/** How many of the draws fell on each token. */
function draw(logits: Float32Array, draws: number, random: () => number): Map<number, number> {
  const best = topIndices(logits, CHOICES);
  const odds = best.map((id) => Math.exp(logits[id] - logits[best[0]]));
  const counts = new Map<number, number>();
  for (let i = 0; i < draws; i++) {
    let [choice, left] = [0, random() * sum(odds)];
    while (choice < best.length - 1 && left >= odds[choice]) left -= odds[choice++];
    counts.set(best[choice], (counts.get(best[choice]) ?? 0) + 1);
  }
  return counts;
}
