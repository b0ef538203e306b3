import type { ReportBranch } from "../data.ts";
import { type Context, select, showSelection, tinted } from "./context.ts";
import { html, percent, styled, withArrowKeys } from "./dom.ts";
import { count } from "./strings.ts";

const ROW = 28;

interface Placed {
  /** From 0 at the root to 1 at the topics. */
  readonly x: number;
  readonly y: number;
  /** The name of a fork. */
  readonly caption?: string;
}

/** A dendrogram, with each fork named for the broader topic that it stands for. */
export function treeView(context: Context, root: ReportBranch, signal: AbortSignal): HTMLElement {
  const { text } = context;
  const plot = styled(html("div", { class: "tree-plot" }), { height: `${root.topics.length * ROW}px` });
  const buttons = new Map<HTMLElement, readonly number[]>();
  const similarities = forksOf(root).map(({ similarity }) => similarity);
  const [low, high] = [Math.min(...similarities), Math.max(...similarities)];
  let leaves = 0;

  function place(branch: ReportBranch): Placed {
    const { label, topics, similarity } = branch;
    const size = context.figures().rowsOf(topics).length;
    const onclick = () => select(context, branch);
    const button = plot.appendChild(
      html("button", { title: `${label} · ${text.documentCount(size)}`, onclick }),
    );
    buttons.set(button, topics);
    const children = branch.children.map(place);
    let [x, y] = [1, (leaves + 0.5) * ROW];
    if (children.length === 0) {
      leaves++;
      tinted(context, topics[0], button).className = "leaf";
      button.append(html("span", { class: "name" }, label), html("span", { class: "number" }, count(size)));
    } else {
      // Small topics merge first, so a fork may be more alike than those under it. It is still drawn to their left.
      x = Math.min(
        (0.9 * (similarity - low)) / (high - low || 1),
        ...children.map((child) => child.x * 0.94),
      );
      y = (children[0].y + children[1].y) / 2;
      button.className = "fork";
      button.append(html("span", { class: "name" }, label));
      for (const child of children) plot.prepend(elbow(x, y, child));
    }
    styled(button, { left: percent(x), top: `${y}px` });
    return { x, y, caption: children.length > 0 ? label : undefined };
  }
  place(root);

  showSelection(context, buttons, signal);
  return html("div", { class: "tree scroll" }, withArrowKeys(plot));
}

function forksOf(branch: ReportBranch): ReportBranch[] {
  return branch.children.length === 0 ? [] : [branch, ...branch.children.flatMap(forksOf)];
}

function elbow(x: number, y: number, child: Placed): HTMLElement {
  const caption = html("span", { "aria-hidden": true }, child.caption);
  return styled(html("span", { class: child.y < y ? "elbow up" : "elbow down" }, caption), {
    left: percent(x),
    width: percent(child.x - x),
    top: `${Math.min(y, child.y)}px`,
    height: `${Math.abs(y - child.y)}px`,
  });
}
