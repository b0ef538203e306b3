/** A fault in what the caller passed. Its message names the value and the remedy, and is fit to show a user. */
export class InputError extends Error {
  override readonly name = "InputError";
}
