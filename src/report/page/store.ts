/** Immutable state that components watch a field at a time. */
export class Store<State extends object> {
  state: State;
  private readonly watchers = new Set<{ fields: (keyof State)[]; react: (state: State) => void }>();

  constructor(state: State) {
    this.state = state;
  }

  set(change: Partial<State>): void {
    const before = this.state;
    this.state = { ...before, ...change };
    for (const { fields, react } of this.watchers)
      if (fields.some((field) => before[field] !== this.state[field])) react(this.state);
  }

  /** Reacts now, and whenever one of the fields changes until the signal aborts. */
  watch(fields: (keyof State)[], react: (state: State) => void, signal?: AbortSignal): void {
    const watcher = { fields, react };
    this.watchers.add(watcher);
    signal?.addEventListener("abort", () => this.watchers.delete(watcher));
    react(this.state);
  }
}
