/** The kinds of output, and how each reads. src/ipylime/models/kinds.py has the same table. */

import { number, percent } from "./readable";

export interface Kind {
  show(value: number): string;
  /** Goes before a figure that could be taken for another kind. */
  prefix: string;
  /** What each output belongs to. */
  noun: string;
  /** Over a column of these figures. */
  heading: string;
  /** What a negative weight does, and a positive one. */
  sides: [against: string, towards: string];
  /** Whether the outputs lead to a class. Otherwise they are amounts. */
  decides: boolean;
  /** Whether an output says more than which class won. */
  graded: boolean;
  /** Whether outputs run from 0 to 1. */
  bounded: boolean;
  /** The output at which the decision turns, where that is the same for every model. */
  level: number | null;
  /** What becomes of a thing when the decision turns, if each output is a thing's presence. */
  lost?: string;
  /** The same figure in more familiar terms. */
  gloss?(value: number): string;
}

const CLASSES: Kind = {
  show: (value) => number(value),
  prefix: "",
  noun: "Class",
  heading: "Score",
  sides: ["against", "for"],
  decides: true,
  graded: true,
  bounded: false,
  level: null,
};

export const KINDS = {
  probability: { ...CLASSES, show: percent, heading: "Sure", bounded: true, level: 0.5 },
  score: { ...CLASSES, prefix: "score " },
  label: { ...CLASSES, graded: false, bounded: true, level: 0.5 },
  found: { ...CLASSES, show: percent, noun: "Thing", bounded: true, lost: "No longer found" },
  value: { ...CLASSES, noun: "Output", sides: ["lowers", "raises"], decides: false },
  log_probability: {
    ...CLASSES,
    prefix: "log-probability ",
    noun: "Piece",
    heading: "Log-probability",
    gloss: (value) => `probability ${percent(Math.max(Math.exp(value), Number.MIN_VALUE))}`,
    decides: false,
  },
  similarity: {
    ...CLASSES,
    show: percent,
    prefix: "similarity ",
    noun: "Piece",
    heading: "Similarity",
    decides: false,
    bounded: true,
  },
} satisfies Record<string, Kind>;

export type KindName = keyof typeof KINDS;

export const output = (value: number, kind: KindName) => KINDS[kind].show(value);
