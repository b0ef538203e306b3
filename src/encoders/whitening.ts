import { z } from "zod";
import { principalAxes, projectCentred } from "../compute/principal-axes.ts";
import { InputError } from "../core/errors.ts";
import { type Matrix, normalizeRows, rowOf, scaleColumns } from "../core/matrix.ts";
import { checkTexts, parseOptions, runOptions } from "../core/options.ts";
import { notify } from "../core/run.ts";
import { isSparse } from "../core/vectors.ts";
import type { ModelFiles } from "../models/model-files.ts";
import { type BaseLoader, loadBase, savedBase } from "./base.ts";
import { type Encoder, isEncoder } from "./encoder.ts";
import { contentsOf, matrixReader, type Savable } from "./saved.ts";

const whiteningOptions = z.strictObject({ dimensions: z.int().min(1).default(256), ...runOptions });

export type WhiteningOptions = z.input<typeof whiteningOptions>;

/** Centres an encoder's vectors and gives their leading axes equal variance (Su et al., 2021). */
export async function fitWhitening(
  texts: readonly string[],
  base: Encoder<Matrix>,
  options: WhiteningOptions = {},
): Promise<Encoder<Matrix>> {
  checkTexts(texts);
  const { dimensions, ...run } = parseOptions(whiteningOptions, options);
  if (!isEncoder(base)) throw new InputError("fitting.needsEncoder");
  const vectors = await base.encode(
    texts.filter((text) => text.trim()),
    run,
  );
  if (isSparse(vectors)) throw new InputError("fitting.whitenSparse");
  const found = vectors.rows > 1 ? await principalAxes(vectors, dimensions, run) : undefined;
  if (!found?.variances.length) throw new InputError("fitting.whitenAlike");
  if (found.variances.length < dimensions)
    notify(run, "fitting.fewerDimensions", { dimensions: found.variances.length });
  const projection = scaleColumns(
    found.axes,
    found.variances.map((variance) => variance ** -0.5),
  );
  return whiteningEncoder(base, found.mean, projection);
}

export async function loadWhitening(files: ModelFiles, loader: BaseLoader): Promise<Savable> {
  const base = await loadBase(files, loader);
  const read = await matrixReader(files);
  return whiteningEncoder(base, read("mean", 1), read("projection", base.dimensions));
}

function whiteningEncoder(base: Encoder<Matrix>, mean: Matrix, projection: Matrix): Savable {
  return {
    dimensions: projection.cols,
    async encode(texts, options) {
      const vectors = await base.encode(texts, options);
      const whitened = normalizeRows(await projectCentred(vectors, mean, projection));
      // Zeros say that nothing is known of a text, and centring must not make something of that.
      for (let row = 0; row < vectors.rows; row++)
        if (!rowOf(vectors, row).some(Boolean)) rowOf(whitened, row).fill(0);
      return whitened;
    },
    async contents() {
      const { settings, files } = await savedBase(base);
      return { ...contentsOf("whitening", settings, { mean, projection }), ...files };
    },
  };
}
