import { type Child, html } from "./dom.ts";

const GAP = 14;

/** A card that follows the pointer and stays inside the window. */
export class Tooltip {
  readonly element = html("div", { class: "tooltip", hidden: "" });

  /** Explains a part of a chart. A finger cannot hover, so its tap shows the card and does nothing else. */
  explain(target: HTMLElement, content: (event: MouseEvent) => Child[]): void {
    let isTouch = false;
    target.addEventListener("pointerdown", ({ pointerType }) => {
      isTouch = pointerType === "touch";
    });
    target.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "touch") this.show(event, ...content(event));
    });
    target.addEventListener("pointerleave", () => this.hide());
    target.addEventListener("click", (event) => {
      if (!isTouch) return;
      event.stopPropagation();
      this.show(event, ...content(event));
      for (const next of ["pointerdown", "scroll"])
        addEventListener(next, () => this.hide(), { once: true, capture: true });
    });
  }

  show({ clientX, clientY }: MouseEvent, ...content: Child[]): void {
    const { element } = this;
    element.replaceChildren(html("div", {}, ...content));
    element.hidden = false;
    const x = Math.max(0, Math.min(clientX + GAP, innerWidth - element.offsetWidth - GAP));
    const fitsBelow = clientY + 2 * GAP + element.offsetHeight < innerHeight;
    element.style.translate = `${x}px ${fitsBelow ? clientY + GAP : clientY - GAP - element.offsetHeight}px`;
  }

  hide(): void {
    this.element.hidden = true;
  }
}
