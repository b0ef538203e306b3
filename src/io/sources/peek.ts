/**
 * Reads ahead until the items seen weigh `amount` or run out.
 * Returns them, and the stream as if it had not been touched.
 */
export async function peek<T>(
  stream: AsyncIterable<T>,
  amount: number,
  weigh: (item: T) => number = () => 1,
): Promise<[head: T[], whole: AsyncIterable<T>]> {
  const iterator = stream[Symbol.asyncIterator]();
  const head: T[] = [];
  for (let weight = 0; weight < amount; ) {
    const next = await iterator.next();
    if (next.done) break;
    head.push(next.value);
    weight += weigh(next.value);
  }

  let replayed = 0;
  const whole: AsyncIterator<T> = {
    next: () => (replayed < head.length ? Promise.resolve({ value: head[replayed++] }) : iterator.next()),
    return: async () => (await iterator.return?.()) ?? { done: true, value: undefined },
  };
  return [head, { [Symbol.asyncIterator]: () => whole }];
}

export async function peekBytes(
  stream: AsyncIterable<Buffer>,
  length: number,
): Promise<[head: Buffer, whole: AsyncIterable<Buffer>]> {
  const [head, whole] = await peek(stream, length, (chunk) => chunk.length);
  return [Buffer.concat(head), whole];
}

export async function peekText(
  stream: AsyncIterable<string>,
  length: number,
): Promise<[head: string, whole: AsyncIterable<string>]> {
  const [head, whole] = await peek(stream, length, (chunk) => chunk.length);
  return [head.join(""), whole];
}

export async function* mapStream<T, U>(
  stream: AsyncIterable<T> | Iterable<T>,
  change: (item: T) => U,
): AsyncGenerator<U> {
  for await (const item of stream) yield change(item);
}
