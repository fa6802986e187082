/** What Python sends. src/ipylime/widgets/playground/payloads.py has the same shapes. */

import type { Standing } from "../shared/channel";
import type { KindName } from "../shared/kinds";

export type Pair = [number, number];
/** In the picture's units: ±1.5 across and ±1 up. */
export type Ends = [Pair, Pair] | null;

export interface Axis {
  name: string;
  low: number;
  high: number;
  /** The move whose effect a weight shows. */
  step: number;
}

export interface Backdrop {
  surfaces: string[];
  classes: string[];
  target: number;
  kind: KindName;
  /** Whether the colours show which class wins, and not only how high an output is. */
  contested: boolean;
  /** Whether the target is orange, because of the classes' names. Otherwise it is blue. */
  orange: boolean;
  rule: string | null;
  level: number;
  span: number;
  image: string;
  axes: [Axis, Axis];
  global: Ends;
  /** Why there is no global line, if there is none. */
  global_note: string;
}

export interface Result {
  samples: [x: number, y: number, proximity: number, blue: number][];
  line: Ends;
  weights: Pair;
  prediction: number;
  expected: number;
  /** R² near the instance, and over the whole picture. */
  scores: { local: Pair; global: Pair };
  flat: boolean;
  note: string;
}

export interface Settings {
  /** In the columns' own units. */
  x: Pair;
  surface: string;
  kernel_width: number;
  num_samples: number;
  seed: number;
  show_global: boolean;
}

export interface Payloads {
  _backdrop: Backdrop;
  _result: Result;
  _status: Standing & { settings: Settings };
}

export interface Commands extends Settings {
  /** A class, by its place in the menu. */
  choose: number;
  stop: null;
  resume: null;
}
