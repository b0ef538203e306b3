/** It is never cleared: an entry counts only if the new number points back to it (Briggs and Torczon, 1993). */
let newOfOld = new Int32Array(0);

/** Numbers some ids from 0 in order of first occurrence, in place, and returns the old id of each new one. */
export function renumber(ids: Int32Array): number[] {
  const oldOfNew: number[] = [];
  for (let at = 0; at < ids.length; at++) {
    const old = ids[at];
    if (old >= newOfOld.length) {
      const grown = new Int32Array(2 * old + 1);
      grown.set(newOfOld);
      newOfOld = grown;
    }
    const known = newOfOld[old];
    if (known >= oldOfNew.length || oldOfNew[known] !== old) newOfOld[old] = oldOfNew.push(old) - 1;
    ids[at] = newOfOld[old];
  }
  return oldOfNew;
}
