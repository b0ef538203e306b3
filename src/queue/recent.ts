/** The few values that were used most lately, each made once. One that fails is made again when next asked for. */
export class Recent<Value> {
  private static readonly SIZE = 3;
  private readonly entries = new Map<string, { value: Promise<Value>; users: number }>();
  private readonly discard?: (value: Value) => unknown;

  constructor(discard?: (value: Value) => unknown) {
    this.discard = discard;
  }

  /** The value is not discarded before `work` has ended. */
  async use<Result>(
    key: string,
    make: () => Promise<Value>,
    work: (value: Value) => Result | Promise<Result>,
  ): Promise<Result> {
    const { entries } = this;
    const entry = entries.get(key) ?? { value: make(), users: 0 };
    if (!entries.delete(key)) entry.value.catch(() => entries.delete(key));
    entries.set(key, entry);
    entry.users++;
    this.trim();
    try {
      return await work(await entry.value);
    } finally {
      entry.users--;
    }
  }

  private trim(): void {
    for (const [key, { value, users }] of this.entries) {
      if (users > 0 || this.entries.size <= Recent.SIZE) continue;
      this.entries.delete(key);
      value.then(this.discard).catch(() => {});
    }
  }
}
