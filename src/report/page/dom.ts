export type Child = Node | string | false | undefined;
type Attributes = Record<string, string | number | boolean | undefined | (() => void)>;

function fill<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.replace(/^on/, ""), value);
    else if (value !== undefined) element.setAttribute(name, String(value));
  }
  // Strings become text nodes. Nothing in the page ever parses markup.
  element.append(...children.filter((child) => child !== false && child !== undefined));
  return element;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes, ...children: Child[]): SVGElement {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** The page's content security policy refuses style attributes, but not properties set one by one. */
export function styled<E extends HTMLElement>(element: E, properties: Record<string, string>): E {
  for (const [name, value] of Object.entries(properties)) element.style.setProperty(name, value);
  return element;
}

/** Hands the user a file. */
export function saveFile(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const percent = (fraction: number) => `${100 * fraction}%`;

export const bar = (fraction: number) =>
  styled(html("span", { class: "bar" }), { "--fill": percent(fraction) });

const ICONS = {
  search: "M7 12A5 5 0 1 0 7 2a5 5 0 0 0 0 10zm3.7-1.3L14 14",
  download: "M8 2v8M4.5 7 8 10.5 11.5 7M3 13.5h10",
  theme: "M13.5 9.5a5.8 5.8 0 1 1-7-7 4.7 4.7 0 0 0 7 7z",
  close: "m4 4 8 8m0-8-8 8",
  back: "M10 3 5 8l5 5",
  plus: "M8 3v10M3 8h10",
  minus: "M3 8h10",
  fit: "M2.5 6V2.5H6m4 0h3.5V6m0 4v3.5H10m-4 0H2.5V10",
  rising: "m3 12 9-8M6 4h6v6",
  falling: "m3 4 9 8m-6 0h6V6",
  steady: "M3 8h10",
  upload: "M8 10.5v-8M4.5 6 8 2.5 11.5 6M3 13.5h10",
  edit: "m3 13 .6-3L11 2.6 13.4 5 6 12.4zm6.4-8.8 2.4 2.4",
  merge: "M2 4h2c3 0 2 4 5 4h5M2 12h2c3 0 2-4 5-4m2.5-2.5L14 8l-2.5 2.5",
  undo: "M5.5 3 2.5 6l3 3m-3-3H10a3.5 3.5 0 0 1 0 7H7",
  remove: "M2.5 4.5h11M6 4.5v-2h4v2m-6 0 .6 9h6.8l.6-9",
  filter: "M2 3.5h12M4.5 8h7M6.5 12.5h3",
  new: "M8 2v12M2.8 5l10.4 6M2.8 11l10.4-6",
  surging: "m4 7.5 4-4 4 4m-8 5 4-4 4 4",
  unfold: "m4.5 6.5 3.5 3.5 3.5-3.5",
  check: "m3 8.5 3.5 3.5L13 4.5",
};

export const icon = (name: keyof typeof ICONS) =>
  svg("svg", { class: "icon", viewBox: "0 0 16 16", "aria-hidden": true }, svg("path", { d: ICONS[name] }));

export const iconButton = (name: keyof typeof ICONS, label: string, onclick: () => void) =>
  html("button", { class: "tool", title: label, "aria-label": label, onclick }, icon(name));

/** Makes a group of buttons one tab stop, within which the arrow keys, Home and End move. */
export function withArrowKeys<E extends HTMLElement>(group: E): E {
  const buttons = [...group.querySelectorAll("button")];
  const rest = (on: EventTarget | null) => {
    for (const button of buttons) button.tabIndex = button === on ? 0 : -1;
  };
  rest(buttons[0]);
  group.addEventListener("focusin", ({ target }) => target instanceof HTMLButtonElement && rest(target));
  group.addEventListener("keydown", (event) => {
    const shown = buttons.filter((button) => !button.hidden);
    const at = shown.indexOf(event.target as HTMLButtonElement);
    const [before, after, End] = [at - 1, at + 1, shown.length - 1];
    const to = { ArrowUp: before, ArrowLeft: before, ArrowDown: after, ArrowRight: after, Home: 0, End }[
      event.key
    ];
    if (to === undefined) return;
    event.preventDefault();
    shown[to]?.focus();
  });
  return group;
}
