/** Gives each distinct string a number, in order of first sight. */
export class Numbering {
  readonly keys: string[] = [];
  private readonly ids = new Map<string, number>();

  idOf(key: string): number {
    let id = this.ids.get(key);
    if (id === undefined) {
      id = this.keys.push(key) - 1;
      this.ids.set(key, id);
    }
    return id;
  }
}
