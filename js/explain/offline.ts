/** The payloads when there is no Python to send them: in a saved page, or after a restart. */

import type { Commands, Instance, Payloads, Result } from "./payloads";
import { predict } from "./surrogates/predict";

/** src/ipylime/export/offline.py writes this. */
export interface Saved {
  instance: Instance;
  result: Result;
}

/** What the user can still change. */
export type Moves = Pick<Commands, "hidden" | "min_weight" | "guess" | "large">;

export const UNMOVED: Moves = { hidden: [], min_weight: 0, guess: false, large: false };

export function standIn({ instance, result }: Saved, { hidden, ...shown }: Moves): Payloads {
  return {
    _instance: instance,
    _classes: [],
    _result: result,
    _answer: {
      output: hidden.length ? null : result.prediction,
      expected: predict(result, new Set(hidden)),
      winner: null,
      off: hidden,
    },
    _rivals: null,
    _workings: null,
    _edits: { hidden, cells: [] },
    _asides: {
      turn: 0,
      busy: false,
      fidelities: null,
      better: null,
      profiles: {},
      search: { state: "unasked", offered: [], error: null },
    },
    _settings: {
      ...shown,
      num_features: "auto",
      num_samples: "auto",
      kernel_width: 0,
      family: result.family,
      keep: [],
      changed: hidden.length > 0 || shown.min_weight > 0,
    },
    _status: {
      state: "done",
      states: [],
      calls: 0,
      most: 0,
      seconds: 0,
      error: null,
      tick: 0,
      acknowledged: "",
    },
  };
}
