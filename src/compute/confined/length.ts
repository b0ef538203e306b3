/** Characters and bytes in a piece of plain data. Any other value counts as one. */
export function lengthOf(value: unknown): number {
  if (typeof value === "string") return value.length;
  if (ArrayBuffer.isView(value)) return value.byteLength;
  let length = 1;
  if (typeof value === "object" && value !== null)
    for (const part of Object.values(value)) length += lengthOf(part);
  return length;
}
