/** Immutable state that components watch a field at a time. */
export class Store<State extends object> {
  state: State;
  private readonly watchers: { fields: (keyof State)[]; react: (state: State) => void }[] = [];

  constructor(state: State) {
    this.state = state;
  }

  set(change: Partial<State>): void {
    const before = this.state;
    this.state = { ...before, ...change };
    for (const { fields, react } of this.watchers)
      if (fields.some((field) => before[field] !== this.state[field])) react(this.state);
  }

  /** Reacts now, and whenever one of the fields changes. */
  watch(fields: (keyof State)[], react: (state: State) => void): void {
    this.watchers.push({ fields, react });
    react(this.state);
  }
}
