import { inEnglish, message } from "../core/messages/message.ts";
import type { Message } from "../core/messages/wording.ts";
import type { NoteListener } from "../core/run.ts";
import type { Notice } from "./api/responses.ts";

export const noticeOf = (said: Message): Notice => ({ message: inEnglish(said), ...said });

/** Text that has no code, as jobs of format 1 kept theirs. */
export const uncoded = (text: string) => noticeOf(message("server.uncoded", { text }));

/** A listener that adds each note to a list, once. */
export const collectInto =
  (notices: Notice[]): NoteListener =>
  (text, note) => {
    if (notices.every((known) => known.message !== text)) notices.push(note ? noticeOf(note) : uncoded(text));
  };

/** Notes as an answer has them: in English, and with their codes. */
export const notesOf = (noteDetails: Notice[]) => ({
  notes: noteDetails.map((notice) => notice.message),
  noteDetails,
});
