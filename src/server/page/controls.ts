import { type Child, html } from "../../report/page/dom.ts";
import { chosenFiles, type NamedFile } from "./dropped-files.ts";

export const button = (onclick: () => void, ...content: Child[]) =>
  html("button", { class: "button", type: "button", onclick }, ...content);

export const submit = (label: string) => html("button", { class: "button primary" }, label);

export const spinner = () => html("span", { class: "spinner", "aria-hidden": true });

export const field = (label: string, control: HTMLElement) => {
  control.ariaLabel = label;
  return html("label", { class: "field" }, html("span", { class: "eyebrow" }, label), control);
};

/** `choices` are values with their labels. */
export function select(
  choices: Iterable<readonly [string, string]>,
  value: string,
  onchange?: (value: string) => void,
) {
  const element = html(
    "select",
    {},
    ...Array.from(choices, ([key, label]) => html("option", { value: key }, label)),
  );
  element.value = value;
  element.addEventListener("change", () => onchange?.(element.value));
  return element;
}

/** A part of a form that most users can pass over. */
export const fold = (label: string, isOpen: boolean, ...content: Child[]) =>
  html(
    "details",
    { class: "further", open: isOpen ? "" : undefined },
    html("summary", {}, label),
    ...content,
  );

/** Opens the browser's chooser. It never settles if the user chooses nothing. */
export function chooseFiles(kind: Record<string, string> = {}): Promise<NamedFile[]> {
  return new Promise((resolve) => {
    const input = html("input", { type: "file", ...kind });
    input.addEventListener("change", () => resolve(chosenFiles(input.files ?? [])));
    input.click();
  });
}

/** A form that the page handles itself, once the browser has checked its fields. */
export function form(name: string, onsubmit: () => void, ...content: Child[]): HTMLFormElement {
  const element = html("form", { class: name }, ...content);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    onsubmit();
  });
  return element;
}
