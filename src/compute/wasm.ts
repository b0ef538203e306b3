/**
 * Just enough of WebAssembly's binary format to write one function with vector instructions, which JavaScript lacks.
 * Each helper returns the bytes of an expression or a statement. Every local is a 32-bit integer or a vector.
 */
export type Code = readonly number[];

/** Node's types leave this global to those of the browser. */
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Memory: new (limits: { initial: number }) => { buffer: ArrayBuffer };
  Instance: new (module: object, imports: object) => { exports: { run: (...parameters: number[]) => void } };
};

const PAGE_BYTES = 1 << 16;
const [I32, V128, END] = [0x7f, 0x7b, 0x0b];

/** LEB128 of a number that is not negative, with room for a sign bit, so that it may be read as either kind. */
const leb = (value: number): Code => (value < 64 ? [value] : [(value & 127) | 128, ...leb(value >>> 7)]);
const sized = (bytes: Code): Code => [...leb(bytes.length), ...bytes];
const section = (id: number, entry: Code): Code => [id, ...sized([1, ...entry])];
const name = (text: string) => sized([...Buffer.from(text)]);
const binary =
  (...opcode: Code) =>
  (a: Code, b: Code): Code => [...a, ...b, ...opcode];
const load =
  (...opcode: Code) =>
  (address: Code, offset = 0): Code => [...address, ...opcode, 2, ...leb(offset)];

export const get = (local: number): Code => [0x20, local];
export const set = (local: number, value: Code): Code => [...value, 0x21, local];

export const int = {
  of: (value: number): Code => [0x41, ...leb(value)],
  load: load(0x28),
  add: binary(0x6a),
  multiply: binary(0x6c),
  isBelow: binary(0x49),
};

/** Four floats. */
export const vector = {
  zero: [0xfd, 0x0c, ...Array<number>(16).fill(0)] as Code,
  load: load(0xfd, 0x00),
  /** One float, four times over. */
  loadRepeated: load(0xfd, 0x09),
  store: binary(0xfd, 0x0b, 2, 0),
  add: binary(0xfd, 0xe4, 0x01),
  subtract: binary(0xfd, 0xe5, 0x01),
  multiply: binary(0xfd, 0xe6, 0x01),
  divide: binary(0xfd, 0xe7, 0x01),
  root: (a: Code): Code => [...a, 0xfd, 0xe3, 0x01],
};

/** `while (condition) { body }` */
export function repeatWhile(condition: Code, ...body: Code[]): Code {
  const [loop, ifThen, noResult, branch] = [0x03, 0x04, 0x40, 0x0c];
  return [loop, noResult, ...condition, ifThen, noResult, ...body.flat(), branch, 1, END, END];
}

export interface Machine {
  readonly memory: ArrayBuffer;
  readonly run: (...parameters: number[]) => void;
}

/** Compiles a function whose locals are numbered in the order given. The result gives it a memory of some bytes. */
export function assemble(
  { parameters, integers, vectors }: { parameters: number; integers: number; vectors: number },
  body: Code,
): (bytes: number) => Machine {
  const module = new WebAssembly.Module(
    Uint8Array.from([
      ...Buffer.from("\0asm\x01\0\0\0"),
      ...section(1, [0x60, ...sized(Array(parameters).fill(I32)), 0]), // its type
      ...section(2, [...name("host"), ...name("memory"), 0x02, 0, 0]), // an imported memory
      ...section(3, [0]), // one function of that type
      ...section(7, [...name("run"), 0, 0]), // which is exported
      ...section(10, sized([2, integers, I32, vectors, V128, ...body, END])),
    ]),
  );
  return (bytes) => {
    const memory = new WebAssembly.Memory({ initial: Math.ceil(bytes / PAGE_BYTES) });
    return { memory: memory.buffer, run: new WebAssembly.Instance(module, { host: { memory } }).exports.run };
  };
}
