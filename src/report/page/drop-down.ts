import { type Child, html, styled } from "./dom.ts";

const MARGIN = 8;

/** A menu that opens under its summary, stays inside the window, and closes on Escape or a click elsewhere. */
export function dropDown(name: string, summary: HTMLElement, content: () => Child[]): HTMLDetailsElement {
  const menu = html("div", { class: "drop-menu" });
  const element = html("details", { class: `drop-down ${name}` }, summary, menu);
  const closeFromOutside = ({ target }: Event) => {
    if (!element.contains(target as Node)) element.open = false;
  };
  element.addEventListener("toggle", () => {
    for (const event of ["pointerdown", "focusin"])
      document[element.open ? "addEventListener" : "removeEventListener"](event, closeFromOutside);
    menu.replaceChildren(
      ...(element.open ? content() : []).filter((child) => child !== false && child !== undefined),
    );
    const frame = element.closest(".stage, .topics") ?? document.documentElement;
    const room = frame.getBoundingClientRect().right - element.getBoundingClientRect().left;
    styled(menu, { left: `${Math.min(0, room - menu.offsetWidth - MARGIN)}px` });
  });
  element.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !element.open) return;
    event.stopPropagation();
    element.open = false;
    summary.focus();
  });
  return element;
}
