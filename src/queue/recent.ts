/** The few values that were asked for most lately, each made once. One that fails is made again when next asked for. */
export class Recent<Value> {
  private static readonly SIZE = 3;
  private readonly values = new Map<string, Promise<Value>>();
  private readonly discard?: (value: Value) => unknown;

  constructor(discard?: (value: Value) => unknown) {
    this.discard = discard;
  }

  get(key: string, make: () => Promise<Value>): Promise<Value> {
    const { values } = this;
    const value = values.get(key) ?? make();
    if (!values.delete(key)) value.catch(() => values.delete(key));
    values.set(key, value);
    if (values.size > Recent.SIZE) {
      const [[oldest, dropped]] = values;
      values.delete(oldest);
      dropped.then(this.discard).catch(() => {});
    }
    return value;
  }
}
