export interface Placed {
  readonly text: string;
  readonly y: number;
  readonly x?: number;
  readonly size?: number;
}

const LATIN = "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>";
/** Not embedded, so its text can be read only with Adobe's character maps. */
const CHINESE = `<< /Type /Font /Subtype /Type0 /BaseFont /STSong-Light /Encoding /UniGB-UCS2-H /DescendantFonts [
  << /Type /Font /Subtype /CIDFontType0 /BaseFont /STSong-Light
     /CIDSystemInfo << /Registry (Adobe) /Ordering (GB1) /Supplement 4 >>
     /FontDescriptor << /Type /FontDescriptor /FontName /STSong-Light /Flags 6 >> >> ] >>`;
const LOCK = `/Encrypt << /Filter /Standard /V 1 /R 2 /P -1 /O <${"ab".repeat(32)}> /U <${"cd".repeat(32)}> >> /ID [<01> <01>]`;

const utf16 = (text: string) => Buffer.from(text, "utf16le").swap16().toString("hex");

function draw({ text, y, x = 50, size = 10 }: Placed): string {
  const [font, hex] = /^[ -~]*$/.test(text) ? ["L", Buffer.from(text).toString("hex")] : ["C", utf16(text)];
  return `BT /${font} ${size} Tf ${x} ${y} Td <${hex}> Tj ET`;
}

/** Single-spaced lines from the top of a page. An empty one leaves a gap. */
export function typeset(text: string): Placed[] {
  return text.split("\n").map((line, i) => ({ text: line, y: 750 - 12 * i }));
}

/** `stream` gives every page that content, under those filters. */
export function pdf(pages: Placed[][], { title = "", locked = false, stream = undefined } = {}): Buffer {
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, i) => `${6 + 2 * i} 0 R`).join(" ")}] >>`,
    `<< /Title <feff${utf16(title)}> >>`,
    LATIN,
    CHINESE,
    ...pages.flatMap((lines, i) => {
      const content = stream?.content.toString("latin1") ?? lines.map(draw).join("\n");
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents ${7 + 2 * i} 0 R
            /Resources << /Font << /L 4 0 R /C 5 0 R >> >> >>`,
        `<< /Length ${content.length} /Filter [${stream?.filters ?? ""}] >>\nstream\n${content}\nendstream`,
      ];
    }),
  ];
  let file = "%PDF-1.4\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [i, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${i + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `<< /Size ${objects.length + 1} /Root 1 0 R /Info 3 0 R ${locked ? LOCK : ""} >>`;
  return Buffer.from(`${file}${table}trailer\n${trailer}\nstartxref\n${file.length}\n%%EOF\n`, "latin1");
}
