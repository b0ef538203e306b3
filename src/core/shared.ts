/** Typed arrays in shared memory, which pass to worker threads by reference. */

export function sharedFloats(length: number): Float32Array {
  return new Float32Array(new SharedArrayBuffer(length * 4));
}

export function sharedInts(length: number): Int32Array {
  return new Int32Array(new SharedArrayBuffer(length * 4));
}

/** The array itself when it is already shared, or else a shared copy. */
export function share<T extends Float32Array | Int32Array>(array: T): T {
  if (array.buffer instanceof SharedArrayBuffer) return array;
  const copy = array instanceof Float32Array ? sharedFloats(array.length) : sharedInts(array.length);
  copy.set(array);
  return copy as T;
}
