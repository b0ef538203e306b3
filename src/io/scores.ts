const YES = /^(?:true|yes|y|same|match|similar|duplicate|entailment|是|对|對|相同|相似)$/;
const NO = /^(?:false|no|n|different|dissimilar|neutral|contradiction|否|不是|错|錯|不同|不相似)$/;

/** A cell that scores or labels a pair: a number, with yes as 1 and no as 0. Undefined if blank, NaN if anything else. */
export function scoreIn(cell: unknown): number | undefined {
  const text = String(cell ?? "")
    .normalize("NFKC")
    .trim()
    .toLowerCase();
  if (text === "") return undefined;
  if (YES.test(text) || NO.test(text)) return +YES.test(text);
  return /^[-+\d.,e]+$/.test(text) ? Number(text.replace(",", ".")) : Number.NaN;
}
