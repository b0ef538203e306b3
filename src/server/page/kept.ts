/** What the user has typed or chosen, which this tab keeps through other screens and a reload. */
export function kept<Value extends object>(key: string, initial: Value) {
  const value: Value = { ...initial, ...JSON.parse(sessionStorage.getItem(`wenmai.${key}`) ?? "{}") };
  function save(change: Partial<Value> = {}): void {
    Object.assign(value, change);
    try {
      sessionStorage.setItem(`wenmai.${key}`, JSON.stringify(value));
    } catch {
      // It is too long to store. An older version must not come back in its place.
      sessionStorage.removeItem(`wenmai.${key}`);
    }
  }
  return { value, save };
}
