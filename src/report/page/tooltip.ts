import { html } from "./dom.ts";

const GAP = 14;

/** A card that follows the pointer and stays inside the window. */
export class Tooltip {
  readonly element = html("div", { class: "tooltip", hidden: "" });

  show({ clientX, clientY, pointerType }: PointerEvent, ...content: Node[]): void {
    if (pointerType === "touch") return;
    const { element } = this;
    element.replaceChildren(...content);
    element.hidden = false;
    const x = Math.min(clientX + GAP, innerWidth - element.offsetWidth - GAP);
    const fitsBelow = clientY + 2 * GAP + element.offsetHeight < innerHeight;
    element.style.translate = `${x}px ${fitsBelow ? clientY + GAP : clientY - GAP - element.offsetHeight}px`;
  }

  hide(): void {
    this.element.hidden = true;
  }
}
