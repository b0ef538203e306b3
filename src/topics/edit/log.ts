import { InputError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import type { Edit } from "./options.ts";

export interface Step<State> {
  /** Unknown for a step of a job that format 1 stored. */
  readonly edit?: Edit;
  /** What to go back to, or forward to if the step is undone. Old steps no longer have it. */
  readonly state?: State;
}

/** The latest step of each list comes last. */
export interface EditLog<State> {
  readonly done: readonly Step<State>[];
  readonly undone: readonly Step<State>[];
}

export const NO_EDITS: EditLog<never> = { done: [], undone: [] };

export function logged<State>(
  { done }: EditLog<State>,
  edit: Edit | undefined,
  before: State,
): EditLog<State> {
  const steps = [...done, { edit, state: before }];
  const oldest = steps.length - LIMITS.undoSteps;
  return { done: steps.map((step, at) => (at < oldest ? { edit: step.edit } : step)), undone: [] };
}

/** The state one step back or forward, and the log from there. */
export function step<State>(log: EditLog<State>, way: "undo" | "redo", now: State) {
  const [from, to] = way === "undo" ? [log.done, log.undone] : [log.undone, log.done];
  const { edit, state } = from.at(-1) ?? {};
  if (!state) throw new InputError(way === "undo" ? "topics.nothingToUndo" : "topics.nothingToRedo");
  const [shorter, longer] = [from.slice(0, -1), [...to, { edit, state: now }]];
  return {
    state,
    edits: way === "undo" ? { done: shorter, undone: longer } : { done: longer, undone: shorter },
  };
}
