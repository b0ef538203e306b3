/** A list of 32-bit integers that grows, in half the memory of an array and outside the collector's heap. */
export class IntList {
  length = 0;
  private data = new Int32Array(16);

  push(value: number): void {
    if (this.length === this.data.length) {
      const grown = new Int32Array(this.length * 2);
      grown.set(this.data);
      this.data = grown;
    }
    this.data[this.length++] = value;
  }

  at(index: number): number {
    return this.data[index];
  }

  /** The values so far, without a copy. */
  view(): Int32Array {
    return this.data.subarray(0, this.length);
  }
}
