/** A run of text as PDF.js gives it. The last two numbers of `transform` are where it starts. */
export interface Run {
  readonly str: string;
  readonly transform: readonly number[];
  readonly width: number;
  readonly hasEOL: boolean;
}

/** Positions are in points, measured along and across the text, which may be turned on the page. */
export interface Line {
  readonly text: string;
  readonly left: number;
  readonly right: number;
  /** Grows upwards. */
  readonly baseline: number;
  readonly fontSize: number;
}

/** Joins the runs of a page into lines, in the order in which the file draws them. */
export function toLines(runs: readonly Run[]): Line[] {
  const lines: Line[][] = [[]];
  let previous: Line | undefined;
  for (const run of runs) {
    const piece = locate(run);
    if (run.str.trim() !== "") {
      // PDF.js marks no line end between separately drawn parts of a page, such as a figure and the text.
      const height = Math.max(piece.fontSize, previous?.fontSize ?? 0);
      if (previous && Math.abs(piece.baseline - previous.baseline) > height) lines.push([]);
      previous = piece;
    }
    lines[lines.length - 1].push(piece);
    if (run.hasEOL) lines.push([]);
  }
  return lines.flatMap(join);
}

function locate({ str, transform: [a, b, c, d, x, y], width }: Run): Line {
  const angle = Math.atan2(b, a);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const left = x * cos + y * sin;
  return {
    text: str,
    left,
    right: left + width,
    baseline: y * cos - x * sin,
    fontSize: Math.abs(d * cos - c * sin),
  };
}

function join(pieces: readonly Line[]): Line[] {
  const inked = pieces.filter(({ text }) => text.trim() !== "");
  if (inked.length === 0) return [];
  // The widest piece speaks for the line, so that a footnote mark or a bullet does not.
  const widest = inked.reduce((a, b) => (b.right - b.left > a.right - a.left ? b : a));
  const text = pieces
    .map((piece) => piece.text)
    .join("")
    .trim();
  return [{ ...widest, text, left: inked[0].left, right: inked[inked.length - 1].right }];
}
