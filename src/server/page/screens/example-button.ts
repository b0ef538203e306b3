import type { App } from "../app.ts";
import { button } from "../controls.ts";
import { ARTICLES } from "../examples/articles.ts";
import { kept } from "../kept.ts";

const EXAMPLES: readonly string[] = Object.values(ARTICLES).flat();

/** Fills some fields with the example. What the user had put there is set aside, and the button then brings it back. */
export function exampleButton(app: App, inputs: readonly HTMLTextAreaElement[], onFilled: () => void) {
  const { text, preferences } = app;
  const { value: aside, save } = kept<{ texts?: string[] }>(`aside.${inputs.length}`, {});
  const hasOwnText = () => inputs.some(({ value }) => value.trim() && !EXAMPLES.includes(value));
  const label = () => {
    element.textContent = aside.texts && !hasOwnText() ? text.ownTextBack : text.example;
  };
  const element = button(() => {
    const own = hasOwnText() ? inputs.map(({ value }) => value) : undefined;
    const texts = (!own && aside.texts) || ARTICLES[preferences.state.language];
    for (const [at, input] of inputs.entries()) input.value = texts[at];
    save({ texts: own });
    label();
    onFilled();
  });
  for (const input of inputs) input.addEventListener("input", label);
  label();
  return element;
}
