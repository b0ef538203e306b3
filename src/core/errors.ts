import { type Coded, inEnglish, messageOf } from "./messages/message.ts";
import type { Message } from "./messages/wording.ts";

/** A fault in what the caller passed. Its message names the value and the remedy, and is fit to show a user. */
export class InputError extends Error implements Message {
  override readonly name = "InputError";
  readonly code: string;
  readonly params: Message["params"];

  constructor(...given: Coded | [Message]) {
    const { code, params } = messageOf(given);
    super(inEnglish({ code, params }));
    this.code = code;
    this.params = params;
  }

  /** Its code and parameters alone, which can pass between threads or stand inside another message. */
  get data(): Message {
    return { code: this.code, params: this.params };
  }

  causedBy(cause: unknown): this {
    this.cause = cause;
    return this;
  }
}
