import type { Message } from "../../core/messages/wording.ts";
import type { ReadContext, ReadOptions } from "../options.ts";

/** Tells the user something. Of the notes that share a `topic`, only the first is told. */
export type Note = (said: Message, topic?: string) => void;

/** One open input. */
export interface Source {
  /** What messages call it. */
  readonly name: string;
  readonly bytes: AsyncIterable<Buffer>;
  readonly options: ReadOptions & Omit<ReadContext, "onNote">;
  readonly note: Note;
}

/** Where a file stands among the inputs. */
export interface Place {
  readonly path: string;
  readonly isAlone: boolean;
  /** The id of a record that has none. */
  idOf(number: number): string | number;
}

/** The content of an input, for a decoder in another process. */
export interface WholeFile {
  readonly name: string;
  readonly data: Uint8Array;
}

/** What is left of a formatted document without its formatting. */
export interface Prose {
  readonly title?: string;
  /** None is blank. The first may repeat the title. */
  readonly paragraphs: readonly string[];
  /** Why a file that is not empty gave no text, and what to do about it. */
  readonly whyBlank?: Message;
}
