/** YAML between `---` lines, or TOML between `+++` lines. */
const FENCED = /^(---|\+\+\+)[ \t]*\n((?:.*\n)*?)(?:\1|\.\.\.)[ \t]*(?:\n|$)/;
/** Without a key, the fences are horizontal rules around prose. */
const OPENS_WITH_KEY = /^(?:[ \t]*(?:#.*)?\n)*[\p{L}\d_-]+[ \t]*(?::\s|=)/u;
const TITLE = /^title[ \t]*[:=](.*(?:\n[ \t]+.*)*)/im;

/** Separates a Markdown file's settings, of which only the title is wanted, from its body. */
export async function splitFrontMatter(file: string): Promise<{ title?: string; body: string }> {
  const markdown = file.replace(/\r\n?/g, "\n");
  const [whole, , settings] = FENCED.exec(markdown) ?? [];
  if (whole === undefined || !OPENS_WITH_KEY.test(settings)) return { body: markdown };
  const title = TITLE.exec(settings)?.[1];
  return { title: (title && (await unquote(title))) || undefined, body: markdown.slice(whole.length) };
}

/** YAML's quotes cover TOML's. What is no YAML string, such as `Rain: a history`, is meant as written. */
async function unquote(value: string): Promise<string> {
  const { isScalar, parseDocument } = await import("yaml");
  const { contents, errors } = parseDocument(value, { schema: "failsafe" });
  return (errors.length === 0 && isScalar(contents) ? String(contents.value) : value).trim();
}
