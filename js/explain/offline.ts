/** The payloads when there is no Python to send them: in a saved page, or after a restart. */

import type { Answer, Commands, Instance, Payloads, Result, Settings, Status } from "./payloads";
import { predict } from "./surrogates/predict";

/** src/ipylime/export/offline.py writes this. */
export interface Saved {
  instance: Instance;
  result: Result;
  /** The rest is how a widget stood. src/ipylime/widgets/explain/on_screen.py writes it. */
  screen?: Partial<Payloads>;
  settings?: Partial<Settings>;
  states?: Status["states"];
  /** One for each model of a comparison. */
  results?: (Result | null)[];
}

/** The same page, with the instance coloured for another of its models. */
export function focused(saved: Saved, focus: number): Saved {
  const [result, rivals] = [saved.results?.[focus], saved.screen?._rivals];
  const _answer = rivals?.models[focus]?.answer;
  if (!(result && rivals && _answer)) return saved;
  return { ...saved, result, screen: { ...saved.screen, _answer, _rivals: { ...rivals, focus } } };
}

const UNKNOWN: Answer = { output: null, expected: null, winner: null, rough: false, off: [] };

export function standIn({ instance, result, screen, settings, states = [] }: Saved): Payloads {
  return {
    _instance: instance,
    _classes: [],
    _result: result,
    _answer: { ...UNKNOWN, output: result.prediction, expected: predict(result, new Set()) },
    _reply: null,
    _rivals: null,
    _workings: null,
    _workings_bundle: null,
    _edits: { hidden: [], cells: [] },
    _suggestions: null,
    _curves: {},
    _families: null,
    _ties: [],
    _settings: {
      num_features: "auto",
      num_samples: "auto",
      kernel_width: 0,
      min_weight: 0,
      family: result.family,
      method: result.method,
      goal: null,
      keep: [],
      guess: false,
      large: false,
      marked: "both",
      ...settings,
    },
    _status: {
      state: "done",
      states,
      sampling: false,
      calls: 0,
      most: 0,
      seconds: 0,
      changed: !!(settings?.min_weight || screen?._edits?.hidden.length),
      budgets: [],
      idle: false,
      error: null,
      revision: 0,
      version: 0,
      tick: 0,
      receipts: {},
    },
    ...screen,
  };
}

/** What stands over Python's `last` payloads after one more command. Most change nothing. */
export function withoutPython(
  last: <Trait extends keyof Payloads>(trait: Trait) => Payloads[Trait],
  local: Partial<Payloads>,
  command: Partial<Commands>,
): Partial<Payloads> {
  const [edits, answer, result, rivals] = [
    last("_edits"),
    last("_answer"),
    last("_result"),
    last("_rivals"),
  ];
  const before = { ...(local._settings ?? last("_settings")), ...(local._edits ?? edits) };
  const reset = "reset" in command ? { hidden: [], min_weight: 0 } : {};
  const { hidden, min_weight, guess, large, marked } = { ...before, ...command, ...reset };
  const changed = hidden.length > 0 || min_weight > 0;
  const _settings = { ...last("_settings"), min_weight, guess, large, marked };
  const _status = { ...last("_status"), changed };
  const asked =
    hidden.length === edits.hidden.length && hidden.every((f) => edits.hidden.includes(f));
  if (asked || !result) return { _settings, _status };
  const off = [...hidden, ...answer.off.filter((feature) => !edits.hidden.includes(feature))];
  const plain = !hidden.length && edits.cells.every(({ own, now }) => own === now);
  const own = (prediction = 0) => ({ ...UNKNOWN, off, output: plain ? prediction : null });
  const _answer = { ...own(result.prediction), expected: predict(result, new Set(off)) };
  const models = rivals?.models.map((model, place) => ({
    ...model,
    answer: place === rivals.focus ? _answer : own(model.fit?.prediction),
  }));
  const _rivals = rivals && models && { ...rivals, models };
  return {
    _settings,
    _status,
    _answer,
    _reply: null,
    _edits: { ...edits, hidden },
    ...(_rivals && { _rivals }),
  };
}
