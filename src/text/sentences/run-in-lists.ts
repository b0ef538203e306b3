/** The number of an item, with its stop or bracket. */
const MARKER = /(?<![\w.,/(（-])(\d{1,2})(?:[.．、](?!\d)|[)）])/g;
const OPENS_LIST = /[.!?:;。！？：；]\s*$/;

export interface Marker {
  readonly start: number;
  readonly end: number;
}

/**
 * The markers of lists whose items share a line, as in "1. Open the valve. 2. Wait." A number is a marker if it opens
 * the line, or counts on with others from a 1 that follows a stop or a colon.
 */
export function listMarkers(line: string): Marker[] {
  const lists: Marker[][] = [];
  let expected = 0;
  for (const { 0: marker, 1: digits, index } of line.matchAll(MARKER)) {
    const number = Number(digits);
    if (
      opensLine(line, index) ||
      (number === 1 && OPENS_LIST.test(line.slice(Math.max(0, index - 4), index)))
    )
      lists.push([]);
    else if (lists.length === 0 || number !== expected) continue;
    lists[lists.length - 1].push({ start: index, end: index + marker.length });
    expected = number + 1;
  }
  return lists.filter((list) => list.length > 1 || opensLine(line, list[0].start)).flat();
}

const opensLine = (line: string, index: number) => index <= 16 && line.slice(0, index).trim() === "";
