const YES = /^(?:true|t|yes|y|same|match|positive|similar|duplicate|entailment|是|对|對|真|相同|相似|匹配)$/;
const NO =
  /^(?:false|f|no|n|different|no[ _-]?match|mismatch|negative|dissimilar|neutral|contradiction|否|不是|错|錯|假|不同|不相似|不匹配)$/;

/** A cell that scores or labels a pair: a number, with yes as 1 and no as 0. Undefined if blank, NaN if anything else. */
export function scoreIn(cell: unknown): number | undefined {
  const text = String(cell ?? "")
    .normalize("NFKC")
    .trim()
    .toLowerCase();
  if (text === "") return undefined;
  if (YES.test(text) || NO.test(text)) return +YES.test(text);
  const number = /^[-+\d.,e]+$/.test(text) ? Number(text.replace(",", ".")) : Number.NaN;
  return Number.isFinite(number) ? number : Number.NaN;
}
