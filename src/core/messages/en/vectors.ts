import { grouped, quoted } from "../format.ts";
import type { Wordings } from "../wording.ts";

type File = { name: string };
/** A line of a text file, or an entry of a binary one. */
export type Place = File & { unit: "line" | "entry"; number: number };

const at = ({ name, unit, number }: Place) => `${unit} ${number} of ${name}`;
const SAVE = 'Save one row a document with numpy.save(path, vectors.astype("float32")).';
const AGAIN = "Download or export the vectors again.";

export const vectors = {
  "vectors.notReal": ({ name, type }: File & { type: string }) =>
    `${name} holds ${type} values, not real numbers. ${SAVE}`,
  "vectors.shape": ({ name, shape }: File & { shape: number[] }) =>
    `${name} has the shape (${shape.join(", ")}), not (documents, dimensions). ${SAVE}`,
  "vectors.tooMany": ({ name, most }: File & { most: number }) =>
    `${name} is over the limit of ${grouped(most)} numbers. Use fewer documents or dimensions.`,
  "vectors.count": ({ name, count, rows, cols }: File & Record<"count" | "rows" | "cols", number>) =>
    `${name} ${count < rows * cols ? "is cut short" : "has more data than its shape allows"}: it has ${count} of ${rows} x ${cols} numbers. Copy or save it again.`,
  "vectors.rowNotFinite": ({ name, row, value }: File & { row: number; value: string }) =>
    `Row ${row} of ${name} (counting from 1) contains ${value}. Encode that document again, or replace the row with zeros.`,

  "vectors.fastTextModel": ({ name }: File) =>
    `${name} is a fastText model, not a file of word vectors. Use the .vec file that comes with it.`,
  "vectors.archive": ({ name }: File) =>
    `${name} is a zip or bzip2 archive. Unpack it, and name the file of word vectors inside.`,
  "vectors.unknown": ({ name }: File) =>
    `${name} does not start with word vectors. Give a word2vec, GloVe or fastText .vec file; gensim writes one with save_word2vec_format.`,
  "vectors.dimensions": ({ name, dimensions, most }: File & { dimensions: number; most: number }) =>
    `Line 1 of ${name} gives ${dimensions} dimensions, over the limit of ${most}. Check that the file holds word vectors.`,
  "vectors.tooManyWords": ({ name, most }: File & { most: number }) =>
    `${name} has more than ${grouped(most)} words, the limit for its dimensions. Keep only the commonest, which come first.`,
  "vectors.noWords": ({ name }: File) => `${name} holds no words. ${AGAIN}`,
  "vectors.endless": (place: Place & { megabytes: number }) =>
    `No word vector ends within ${place.megabytes} MB at ${at(place)}. ${AGAIN}`,
  "vectors.notFinite": (place: Place & { value: string }) =>
    `In ${at(place)}, ${quoted(place.value)} is not a finite number. ${AGAIN}`,
  "vectors.length": (place: Place & { word: string; length: number; dimensions: number }) =>
    `In ${at(place)}, the vector of ${quoted(place.word)} has length ${place.length}, but line 1 gives ${place.dimensions}. ${AGAIN}`,
  "vectors.cutShort": (place: Place) =>
    `The data ends within ${at(place)}: the file is cut short, or its header is wrong. ${AGAIN}`,
  "vectors.morePromised": (place: Place & { promised: number; count: number }) =>
    `The header promises ${place.promised} words, but the data ends after ${place.count}, before ${at(place)}. Download the file again or, if you shortened it, correct the header.`,
  "vectors.fewerPromised": (place: Place & { promised: number }) =>
    `The header promises ${place.promised} words, but ${at(place)} holds another. Correct the header.`,
} satisfies Wordings;
