// The charts are laid out by CSS. Tracing what the browser drew gives each an SVG without a second layout to keep up.
import { html, svg } from "../dom.ts";
import { linesOf } from "./trace-text.ts";

const MARGIN = 16;
const LEFT_OUT = ".tooltip, .controls, .ring";

/** Some elements, one below the other and with all that they scroll, as plain shapes and text. */
export function trace(parts: readonly HTMLElement[]): SVGElement {
  let [width, height] = [0, MARGIN];
  const groups = parts.map((part) => {
    const { left, top } = part.getBoundingClientRect();
    const group = svg("g", { transform: `translate(${MARGIN - left} ${height - top})` });
    traceElement(part, group);
    const isMap = part.querySelector("canvas") !== null;
    width = Math.max(width, (isMap ? part.offsetWidth : part.scrollWidth) + 2 * MARGIN);
    height += isMap ? part.offsetHeight : contentHeight(part);
    return group;
  });
  height = Math.ceil(height + MARGIN);
  const { backgroundColor, fontFamily } = getComputedStyle(document.body);
  const paper = svg("rect", { width, height, ...paint("fill", backgroundColor) });
  const size = { width, height, viewBox: `0 0 ${width} ${height}` };
  return svg("svg", { ...size, "font-family": fontFamily }, paper, ...groups);
}

function contentHeight(part: HTMLElement): number {
  const bottoms = [...part.children].map((child) => child.getBoundingClientRect().bottom);
  return Math.max(...bottoms) - part.getBoundingClientRect().top + 8;
}

function traceElement(element: Element, parent: SVGElement): void {
  const style = getComputedStyle(element);
  const isUnseen = style.display === "none" || style.visibility === "hidden" || style.opacity === "0";
  if (isUnseen || element.matches(LEFT_OUT)) return;
  const group = style.opacity === "1" ? parent : parent.appendChild(svg("g", { opacity: style.opacity }));
  const box = element.getBoundingClientRect();
  const { x, y, width, height } = box;
  if (element instanceof HTMLCanvasElement) {
    group.append(svg("image", { x, y, width, height, href: element.toDataURL() }));
  } else if (element instanceof SVGSVGElement) {
    group.append(tracePaths(element, box));
  } else {
    traceBox(box, style, group);
    traceOrnaments(element, box, group);
    for (const child of element.childNodes) {
      if (child instanceof Element) traceElement(child, group);
      const font = { "font-size": style.fontSize, "font-weight": style.fontWeight };
      for (const { text, ...place } of child instanceof Text ? linesOf(child, element) : [])
        group.append(svg("text", { ...place, ...font, ...paint("fill", style.color) }, text));
    }
  }
}

function tracePaths(drawing: SVGSVGElement, { x, y, width, height }: DOMRect): SVGElement {
  const view = drawing.viewBox.baseVal;
  const paths = [...drawing.querySelectorAll("path")].map((path) => {
    const { fill, stroke, strokeWidth, opacity } = getComputedStyle(path);
    const look = { ...paint("fill", fill), ...paint("stroke", stroke), "stroke-width": strokeWidth, opacity };
    return svg("path", { d: path.getAttribute("d") ?? "", ...look });
  });
  const transform = `translate(${x} ${y}) scale(${width / view.width} ${height / view.height})`;
  return svg("g", { transform }, ...paths);
}

function traceBox({ x, y, width, height }: DOMRect, style: CSSStyleDeclaration, group: SVGElement): void {
  const radius = Number.parseFloat(style.borderBottomRightRadius);
  const shape = { x, y, width, height, rx: Math.min(radius, width / 2, height / 2) };
  const fill = paint("fill", style.backgroundColor);
  if (fill.fill !== "none") group.append(svg("rect", { ...shape, ...fill }));
  const sides = {
    top: `M${x},${y}h${width}`,
    bottom: `M${x},${y + height}h${width}`,
    left: `M${x},${y}v${height}`,
  };
  const pen = (side: string) => ({
    fill: "none",
    "stroke-width": Number.parseFloat(style.getPropertyValue(`border-${side}-width`)),
    ...paint("stroke", style.getPropertyValue(`border-${side}-color`)),
  });
  // Only whole frames have a right side.
  if (pen("right")["stroke-width"] > 0) group.append(svg("rect", { ...shape, ...pen("right") }));
  else
    for (const [side, d] of Object.entries(sides))
      if (pen(side)["stroke-width"] > 0) group.append(svg("path", { d, ...pen(side) }));
}

/** A browser does not say where `::before` and `::after` lie. Ours are dots and bars, centred at their box's left. */
function traceOrnaments(element: Element, box: DOMRect, group: SVGElement): void {
  for (const pseudo of ["::before", "::after"]) {
    const style = getComputedStyle(element, pseudo);
    if (style.content !== '""' || style.display === "none") continue;
    const [width, height, left] = [style.width, style.height, style.left].map(Number.parseFloat);
    traceBox(
      new DOMRect(box.x + (left || 0), box.y + (box.height - height) / 2, width, height),
      style,
      group,
    );
  }
}

const colours = new Map<string, Uint8ClampedArray>();

/** A colour as every program reads it, whatever syntax the browser gives it in. */
function paint(property: "fill" | "stroke", colour: string): Record<string, string | number | undefined> {
  if (!colours.has(colour)) {
    const pen = html("canvas", { width: 1, height: 1 }).getContext("2d");
    if (pen && colour !== "none") Object.assign(pen, { fillStyle: colour }).fillRect(0, 0, 1, 1);
    colours.set(colour, pen?.getImageData(0, 0, 1, 1).data ?? new Uint8ClampedArray(4));
  }
  const [red, green, blue, alpha] = colours.get(colour) ?? [];
  if (alpha === 0) return { [property]: "none" };
  const opacity = alpha < 255 ? (alpha / 255).toFixed(2) : undefined;
  return { [property]: `rgb(${red},${green},${blue})`, [`${property}-opacity`]: opacity };
}
