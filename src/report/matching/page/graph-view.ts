import { svg } from "../../page/dom.ts";
import type { Store } from "../../page/store.ts";
import type { Evidence } from "../data.ts";
import { HEIGHT, layOut, WIDTH } from "./layout.ts";
import type { Words } from "./strings.ts";

type Concept = Evidence["concepts"][number];
export type Choice = Store<{ concept?: number; fact?: string }>;

const LONGEST_NAME = 22;
const TEXT_HEIGHT = 16;

export const sideOf = ({ a, b }: Concept) => (b.length === 0 ? "a" : a.length === 0 ? "b" : "both");

export const nameOf = ({ kind, keywords }: Concept, words: Words) =>
  kind === "keywords" ? keywords.join(" · ") : words[kind];

/** A's own concepts lie to the left and B's to the right. A shared one fills up as the two agree on it. */
export function graphView({ concepts, links }: Evidence, choice: Choice, words: Words): SVGElement {
  const heaviest = Math.max(...concepts.map(({ weight }) => weight));
  const boxes = concepts.map((concept) => {
    const letters = [...nameOf(concept, words)];
    const name = letters.slice(0, LONGEST_NAME).join("") + (letters.length > LONGEST_NAME ? "…" : "");
    const radius = 4 + 16 * Math.sqrt(concept.weight / heaviest);
    const textWidth = [...name].reduce((total, letter) => total + (letter > "\u2e7f" ? 13 : 7), 0);
    const side = { a: -1, both: 0, b: 1 }[sideOf(concept)];
    return {
      name,
      radius,
      side,
      width: Math.max(2 * radius, textWidth) + 10,
      height: 2 * radius + TEXT_HEIGHT + 4,
    };
  });
  const points = layOut(boxes, links).map(({ x, y }) => ({ x, y: y - TEXT_HEIGHT / 2 }));

  const lines = links.map(({ source, target, weight }) => {
    const [from, to] = [points[source], points[target]];
    return svg("line", { x1: from.x, y1: from.y, x2: to.x, y2: to.y, "stroke-width": 0.5 + 1.5 * weight });
  });
  const nodes = concepts.map((concept, at) => {
    const { name, radius } = boxes[at];
    const side = sideOf(concept);
    const onclick = () =>
      choice.set({ fact: undefined, concept: choice.state.concept === at ? undefined : at });
    const node = svg(
      "g",
      {
        class: `concept ${side}`,
        role: "button",
        tabindex: 0,
        transform: `translate(${points[at].x} ${points[at].y})`,
        onclick,
      },
      svg(
        "title",
        {},
        `${nameOf(concept, words)}: ${side === "both" ? words.agreement(concept.agreement) : words[side]}`,
      ),
      svg("circle", { r: radius }),
      svg("circle", { class: "agreement", r: radius * Math.sqrt(concept.agreement) }),
      svg("text", { y: radius + TEXT_HEIGHT - 2 }, name),
    );
    node.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      onclick();
    });
    return node;
  });

  choice.watch(["concept"], ({ concept }) => {
    const isLit = links.map(({ source, target }) => source === concept || target === concept);
    for (const [at, line] of lines.entries()) line.classList.toggle("lit", isLit[at]);
    for (const [at, node] of nodes.entries()) node.ariaPressed = String(at === concept);
  });
  return svg(
    "svg",
    { class: "graph", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "group", "aria-label": words.graph },
    ...lines,
    ...nodes,
  );
}
