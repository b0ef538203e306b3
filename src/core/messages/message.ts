import { ENGLISH } from "./en/index.ts";
import { type Message, wordIn } from "./wording.ts";

type Table = typeof ENGLISH;
type Given<Params> = { readonly [Name in keyof Params]: Params[Name] | Nested<Params[Name]> };
type Nested<Value> = string extends Value ? Message : never;

/** A code with the parameters that its sentence takes. */
export type Coded = {
  [Code in keyof Table]: Parameters<Table[Code]> extends [infer Params, ...unknown[]]
    ? unknown extends Params
      ? [code: Code]
      : [code: Code, params: Given<Params>]
    : [code: Code];
}[keyof Table];

/** A message as a value: to put inside another, or to throw or tell later. */
export function message(...[code, params]: Coded): Message {
  return { code, params: params ?? {} };
}

/** From a code with its parameters, or a message made earlier. */
export function messageOf(given: Coded | [Message]): Message {
  return typeof given[0] === "string" ? message(...(given as Coded)) : given[0];
}

export const inEnglish = (said: Message) => wordIn(ENGLISH, said);
