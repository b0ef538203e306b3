/** An error or a note as plain data, which any language can put into words. */
export interface Message {
  readonly code: string;
  /** Plain JSON. One that is itself a message is worded first, in the same language. */
  readonly params: Readonly<Record<string, unknown>>;
}

/** What an interface calls an option: a flag on the command line, a field's label in the app. */
export type OptionNamer = (option: string) => string;

/** One language's sentence for each code. */
export type Wordings = Readonly<Record<string, (params: never, name: OptionNamer) => string>>;

export function flagOf(option: string): string {
  return `--${option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

export function wordIn(wordings: Wordings, { code, params }: Message, name: OptionNamer = flagOf): string {
  const worded = Object.entries(params).map(([key, value]) => [
    key,
    isMessage(value) ? wordIn(wordings, value, name) : value,
  ]);
  return wordings[code](Object.fromEntries(worded) as never, name);
}

function isMessage(value: unknown): value is Message {
  return typeof value === "object" && value !== null && "code" in value && "params" in value;
}
