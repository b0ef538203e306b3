/** YAML between `---` lines, or TOML between `+++` lines. */
const FENCED = /^(---|\+\+\+)[ \t]*\n((?:.*\n)*?)(?:\1|\.\.\.)[ \t]*(?:\n|$)/;
/** Without a key, the fences are horizontal rules around prose. */
const OPENS_WITH_KEY = /^(?:[ \t]*(?:#.*)?\n)*[\p{L}\d_-]+[ \t]*(?::\s|=)/u;
const TITLE = /^title[ \t]*[:=](.*(?:\n[ \t]+.*)*)/im;

/** Separates a Markdown file's settings, of which only the title is wanted, from its body. */
export function splitFrontMatter(file: string): { title?: string; body: string } {
  const markdown = file.replace(/\r\n?/g, "\n");
  const [whole, , settings] = FENCED.exec(markdown) ?? [];
  if (whole === undefined || !OPENS_WITH_KEY.test(settings)) return { body: markdown };
  const title = TITLE.exec(settings)?.[1];
  return {
    title: (title && unquote(title.replace(/\s+/g, " ").trim())) || undefined,
    body: markdown.slice(whole.length),
  };
}

/** Takes off the quotes of YAML or TOML, the mark of a folded block, or a comment. */
function unquote(value: string): string {
  const [, single, double] = /^(?:'((?:[^']|'')*)'|"((?:[^"\\]|\\.)*)")(?: #.*)?$/.exec(value) ?? [];
  return (
    single?.replaceAll("''", "'") ??
    double?.replace(/\\(["\\])/g, "$1") ??
    value.replace(/^[>|][+-]? | #.*/g, "")
  );
}
