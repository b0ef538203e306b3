import { type Child, html } from "../../report/page/dom.ts";
import { seal, switches } from "../../report/page/header.ts";
import type { App } from "./app.ts";
import { explain } from "./messages.ts";
import type { AppStrings } from "./strings.ts";

type Section = keyof AppStrings["sections"];

const ADDRESSES: Record<Section, string> = { topics: "#/", text: "#/text", compare: "#/compare" };

/** The bar at the top, and a screen's content under it. */
export function frame({ text, preferences }: App, current: Section, ...content: Child[]): HTMLElement {
  const links = Object.entries(ADDRESSES).map(([section, href]) =>
    html(
      "a",
      { href, "aria-current": section === current ? "page" : undefined },
      text.sections[section as Section],
    ),
  );
  const api = html("a", { class: "tool", href: "openapi.json", target: "_blank", title: text.api }, "API");
  return html(
    "div",
    { class: "app" },
    html(
      "header",
      { class: "top" },
      html("a", { class: "brand", href: "#/" }, seal(), text.brand),
      html("nav", {}, ...links),
      html("div", { class: "tools" }, api, ...switches(preferences)),
    ),
    html("main", { class: "page" }, ...content),
  );
}

export const heading = (title: string, subtitle: Child) =>
  html("hgroup", { class: "heading" }, html("h1", {}, title), html("p", {}, subtitle));

/** A place for a problem that may pass. */
export function troubleSpot(text: AppStrings) {
  const element = html("div");
  const show = (error?: unknown) => {
    if (error === undefined) element.replaceChildren();
    else if (element.textContent !== explain(text, error)) element.replaceChildren(problem(text, error));
  };
  return { element, show };
}

export const problem = (text: AppStrings, error: unknown) =>
  html("p", { class: "problem", role: "alert" }, explain(text, error));
