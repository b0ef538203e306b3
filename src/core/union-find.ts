/** Disjoint sets over the numbers from 0 up to `size`. */
export class UnionFind {
  private readonly parents: Int32Array;

  constructor(size: number) {
    this.parents = new Int32Array(size).map((_, index) => index);
  }

  find(item: number): number {
    const { parents } = this;
    let root = item;
    while (parents[root] !== root) {
      parents[root] = parents[parents[root]];
      root = parents[root];
    }
    return root;
  }

  /** Puts the set of `item` under the root of `into`. Returns false if they were one set already. */
  union(into: number, item: number): boolean {
    const root = this.find(into);
    const other = this.find(item);
    this.parents[other] = root;
    return root !== other;
  }
}
