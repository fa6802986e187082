/** What Python sends and takes. src/ipylime/widgets/explore/ builds the same shapes. */

import type { Standing } from "../shared/channel";
import type { KindName } from "../shared/kinds";
import type { Brush, Swarm } from "../shared/plots/lanes";

export type Sort = "index" | "class" | "confidence" | "fit" | "mistakes" | "weight";

export interface Browsing {
  scope: string | null;
  find: string;
  features: number;
  feature: string | null;
  subset: "picked" | "all" | "mistakes" | "failed";
  dependent: boolean;
  disagreeing: string | null;
  search: string;
  predicted: string | null;
  sort: Sort;
  descending: boolean;
  page: number;
  plots: boolean;
  plotted: string | null;
  brushes: Brush[];
}

export interface Headline {
  noun: string;
  featureNoun: string;
  kind: KindName;
  rule: string | null;
  numeric: boolean;
  classes: string[];
  labelled: number;
  /** The number of mistakes, or the summed size of a regression's misses. */
  error: number;
  fit: number | null;
  notes: string[];
}

export interface Finding {
  key: string;
  name: string;
  label: string;
  /** What a concept is called beside its pictures. */
  caption: string | null;
  target: string;
  importance: number;
  count: number;
  median: number;
  /** The weights in order, thinned to evenly spaced ranks. */
  dots: number[];
  mixed: boolean;
  pictures: string[];
}

export interface Selected extends Finding {
  supporting: number;
  opposing: number;
  examples: Row[];
}

export interface Row {
  index: number;
  /** What comes before the word in question, the word, and the rest. */
  excerpt: string[] | null;
  picture: string | null;
  chips: { label: string; weight: number }[];
  predicted: string;
  confidence: number;
  /** A class is given only where the model has it wrong. */
  truth: string | number | null;
  fit: number;
  weight: number | null;
}

export type Mark = Pick<Finding, "name" | "caption" | "pictures">;

export interface Comparison {
  measures: string[];
  models: { name: "before" | "after" | "yours"; scores: number[] }[];
  notes: string[];
  stale: string | null;
}

export interface Payloads {
  /** The opened instance's widget, in a host that cannot put it in a box. */
  _beneath: string | null;
  _view: Browsing;
  _headline: Headline;
  _features: { findings: Finding[]; more: boolean; selected: Selected | null };
  _instances: {
    rows: Row[];
    failures: { index: number; reason: string }[];
    total: number;
    page: number;
    size: number;
    caption: string;
    filters: { label: string; undo: Partial<Browsing> }[];
    /** Why the search is not applied. */
    misread: string | null;
  };
  _feedback: {
    ignored: Mark[];
    expected: (Mark & { target: string; count: number })[];
    among: number;
    /** The instances that have an ignored feature, and the explanations that give one a weight. */
    having: number;
    using: number;
    /** The number of predictions that change, or how far a regression's move in all. */
    effect: number;
    estimated: boolean;
    obstacle: string | null;
    comparison: Comparison | null;
  };
  _plots: (Swarm & { chosen: string | null; names: string[] }) | null;
  _status: Standing & {
    explained: number;
    failed: number;
    total: number;
    seconds: number;
    explaining: boolean;
    opened: number | null;
  };
}

export interface Commands {
  browse: Partial<Browsing>;
  ignore: { name: string; on: boolean };
  expect: { name: string; target: string | null };
  open: number | null;
  stop: null;
  resume: null;
  retry: null;
  retrain: null;
}
