/** What Python sends and accepts. src/ipylime/widgets/explain has the same shapes. */

import type { Standing, State } from "../shared/channel";
import type { KindName } from "../shared/kinds";

/** Each file in modalities/ adds its own view, under its kind. */
// biome-ignore lint/suspicious/noEmptyInterface: it is filled in by declaration merging
export interface Views {}

export type View = Views[keyof Views];

export interface Instance {
  revision: number;
  noun: string;
  features: string[];
  labels: string[];
  /** What a bar says under each label. It is empty if none has more to say. */
  details: string[];
  view: View;
  rows: number;
  /** The row that was picked last, and whether the instance is no longer that row. */
  row: number;
  altered: boolean;
}

export interface Weight {
  feature: number;
  weight: number;
  margin: number;
}

/** A weight that counts while its one feature, or both of its two, are kept. */
export interface Term {
  features: number[];
  weight: number;
  margin: number;
}

export interface Sum {
  intercept: number;
  terms: Term[];
}

export interface Node {
  value: number;
  coverage: number;
  split: { feature: number; kept: Node; hidden: Node } | null;
}

export interface Condition {
  feature: number;
  kept: boolean;
}

export interface RuleList {
  rules: { conditions: Condition[]; value: number; precision: number; coverage: number }[];
  threshold: number;
}

/** What each family fits. The linear family's form is the result's weights. */
export interface Forms {
  linear: null;
  pairs: Sum;
  tree: Node;
  rules: RuleList;
}

export type Family = keyof Forms;

export type Method = "lime" | "shapley";

export interface Suggestion {
  /** The class that the model then gives or the text that it writes, and its output. */
  name: string;
  output: number;
  tied: boolean;
  /** What makes the changed row unlike real ones, if anything does. */
  unusual: string;
  /** `before` and `after` are empty for a feature that is hidden. */
  edits: { feature: number; name: string; before: string; after: string }[];
}

export interface Suggestions {
  serial: number;
  state:
    | "unasked"
    | "vague"
    | "offered"
    | "waiting"
    | "searching"
    | "stopped"
    | "failed"
    | "found"
    | "missed"
    | "already";
  offered: Suggestion[];
  /** The one that is on trial. */
  tried: number | null;
  /** Whether they start from edits. */
  edited: boolean;
  error: string | null;
  /** The calls that the sliders' curves would take, while they wait for a click. */
  curves: number | null;
}

export interface Answer {
  output: number | null;
  expected: number | null;
  winner: string | null;
  /** Whether the output is an estimate from some of a hidden column's stand-ins. */
  rough: boolean;
  off: number[];
}

/** Characters of an answer, from the first to just past the last. */
export type Span = [start: number, stop: number];

export interface Written {
  answer: string;
  piece: Span;
}

/** What the model writes for the edited instance. */
export interface Reply {
  /** Null until it has written. Each run is a shared stretch, and then where the two differ. */
  runs: [same: string, old: string, fresh: string][] | null;
  /** Whether it still says the piece that is explained. */
  says: boolean;
  one_of_many: boolean;
  paused: boolean;
  error: string | null;
}

export interface Rival {
  name: string;
  answer: Answer;
  /** Null until the model has a result. Its weights follow the order of `Rivals.features`. */
  fit: {
    method: Method;
    kind: KindName;
    rule: string | null;
    prediction: number;
    fidelity: number;
    doubtful: boolean;
    exact: boolean;
    calls: number;
    weights: number[];
    margins: number[];
  } | null;
}

export interface Rivals {
  /** The model that the other payloads are about. */
  focus: number;
  features: number[];
  disputed: number[];
  models: Rival[];
}

/** Where a thing was found: between two characters of a text, or in loops on a picture. */
export interface Spot {
  label: string;
  part?: string;
  span?: [start: number, stop: number];
  /** Corners are shares of the picture's width and height. */
  outline?: number[][][];
}

export interface Result {
  target: number;
  name: string;
  spot?: Spot;
  kind: KindName;
  /** The model's threshold in words, and as an output for this class, if it is not the usual one. */
  rule: string | null;
  level: number | null;
  /** For a model that writes, its answer and the piece that is explained. */
  written: Written | null;
  prediction: number;
  /** The linear fit's. */
  intercept: number;
  /** The tint of each feature in use, largest first. It is zero for one that only acts jointly. */
  weights: Weight[];
  family: Family;
  method: Method;
  /** For Shapley values: the inputs that the intercept is the mean of, and the values left over. */
  waterfall?: { references: number; unlisted: Omit<Weight, "margin">[] };
  form: Forms[Family];
  /** For a table's columns, what is true of each while it is hidden. */
  opposites: Record<number, string>;
  fidelity: number;
  curve: [count: number, fidelity: number][];
  exact: boolean;
  calls: number;
  refinable: boolean;
  /** The regions that the model crops away. A saved page has only the note on them. */
  unseen?: number[];
  doubtful: boolean;
  notes: string[];
}

export interface Example {
  point: number;
  hidden: number[];
  /** For a table, the value that stands in for each hidden column. */
  values: string[];
}

/** The samples behind the result. src/ipylime/widgets/workings.py writes this. */
export interface Workings {
  total: number;
  width: number;
  /**
   * The first samples, led by the instance. `hidden` is a count, `on` has a bit for each dial whose
   * feature is kept, and `rest` is what the weights that have no dial add.
   */
  points: { hidden: number; output: number; expected: number; on: number; rest: number }[];
  examples: Example[];
  /** The largest linear weights, which can be set by hand, and how many others there are. */
  dials: { feature: number; weight: number }[];
  fixed: number;
  /** Weighted over every sample: of the output less `rest`, and then of each dial's feature. */
  moments: { means: number[]; covariances: number[][]; variance: number };
}

/** A slider's number, a menu's index or a box's text. Null is a missing value. */
export type Position = number | string | null;

export type Way = "up" | "down";

/** The values that suggestions may give to a column. Null leaves an end open. */
export interface Limit {
  name: string;
  words: string;
  way: Way | null;
  ends: Position[];
  /** Those of a menu that are allowed. */
  options: number[];
}

/** Which regions of a picture are tinted. */
export type Marked = "for" | "against" | "both" | "none";

export interface Settings {
  marked: Marked;
  num_features: number | "auto" | null;
  num_samples: number | "auto";
  kernel_width: number;
  min_weight: number;
  family: Family | "auto";
  method: Method;
  goal: number | null;
  keep: number[];
  guess: boolean;
  large: boolean;
}

export interface Status extends Standing {
  /** One for each model. */
  states: State[];
  /** Whether samples are still wanted. Other work that the state speaks of is an answer's. */
  sampling: boolean;
  calls: number;
  most: number;
  seconds: number;
  /** Whether Reset would undo anything. */
  changed: boolean;
  /** Of each model whose requests are paid for. `left` is null if there is no cap. */
  budgets: { name: string; used: number; left: number | null }[];
}

export interface Payloads {
  _instance: Instance;
  _classes: { index: number; name: string; spot?: Spot }[];
  /** Null while the model has failed on this instance. */
  _result: Result | null;
  _answer: Answer;
  _reply: Reply | null;
  _rivals: Rivals | null;
  /** Null unless "How it works" is open. */
  _workings: Workings | null;
  /** The code that draws them. Null until they are first opened. */
  _workings_bundle: string | null;
  _edits: {
    /** In a saved page, by feature, its own value and its new one in words. */
    changes?: Record<number, string>;
    hidden: number[];
    cells: { own: Position; now: Position; limit: Limit | null }[];
  };
  _suggestions: Suggestions | null;
  /** By field, slider positions and the model's output at each. */
  _curves: Record<number, number[][]>;
  /** Null until every family has been fitted. */
  _families: { fidelities: Record<Family | "auto", number>; better: Family | null } | null;
  /**
   * By model, each feature that the budget cut off though it is level with a listed one. It is empty
   * until someone guesses.
   */
  _ties: [cut: number, listed: number][][];
  _settings: Settings;
  _status: Status;
}

export interface Commands {
  num_features: Settings["num_features"];
  num_samples: Settings["num_samples"];
  kernel_width: number;
  min_weight: number;
  family: Settings["family"];
  method: Method;
  /** A count, a way, a sentence to open or close, or an item of a list and either for it. */
  features: number | string | [sentence: number] | [item: number, way: string | number];
  text: string;
  /** Another command, for one part of the instance. */
  within: { part: number; name: string; value: unknown };
  target: number;
  piece: Span;
  hidden: number[];
  keep: number[];
  range: { field: number; choice: Way | { ends: Position[] } | { options: number[] } | null };
  suggestion: [serial: number, place: number];
  search: null;
  curves: null;
  goal: number;
  focus: number;
  cell: { field: number; position: Position };
  adopt: null;
  row: number;
  reset: null;
  stop: null;
  resume: null;
  listen: null;
  marked: Marked;
  guess: boolean;
  large: boolean;
  workings: boolean;
  sample: number;
  export: "html" | "png" | "svg" | "json";
}
