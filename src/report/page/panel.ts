import type { Context } from "./context.ts";
import { documentView } from "./document-view.ts";
import { html, iconButton } from "./dom.ts";
import { overview } from "./overview.ts";
import { selectionView } from "./selection-view.ts";

/** The open document, or else what is selected and searched for, or else an overview. */
export function panel(context: Context): HTMLElement {
  const { store, text } = context;
  const list = html("div", { class: "scroll" });
  const reader = html("div", { class: "scroll", tabindex: -1 });
  const strip = html("div", { class: "strip" });
  const element = html("aside", { class: "panel", "aria-label": text.details }, strip, list, reader);
  let opener: Element | null = null;

  store.watch(["selection", "search", "filters", "within", "measure"], ({ selection, search }) => {
    const hadFocus = list.contains(document.activeElement);
    list.replaceChildren(selection || search ? selectionView(context) : overview(context));
    list.scrollTop = 0;
    if (hadFocus) list.querySelector("h2")?.focus({ preventScroll: true });
  });
  // The list is only covered by a document, so going back finds it as it was left.
  store.watch(["row"], ({ row }) => {
    const hadFocus = element.contains(document.activeElement);
    if (!list.inert) opener = document.activeElement;
    list.inert = row !== undefined;
    reader.hidden = row === undefined;
    reader.replaceChildren(row === undefined ? "" : documentView(context, row));
    reader.scrollTop = 0;
    const next = row === undefined ? hadFocus && opener : reader;
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  });
  store.watch(["selection", "search", "row"], ({ selection, search, row }) => {
    const isOpen = element.classList.toggle("open", Boolean(selection || search) || row !== undefined);
    const close = () => store.set({ selection: undefined, search: undefined, row: undefined });
    strip.replaceChildren(
      row === undefined ? "" : iconButton("back", text.back, () => store.set({ row: undefined })),
      html("span", { class: "eyebrow" }, isOpen ? text.details : text.overview),
      isOpen ? iconButton("close", text.close, close) : "",
    );
  });
  return element;
}
