/** Weights over a data set, as src/ipylime/dataset/swarms.py writes them, and brushes on them. */

export type Range = [low: number, high: number];

export interface Scale {
  places: number[];
  /** From 0 for a low value to 6 for a high one, or -1 for a category or a gap. */
  tones: number[];
  named: [place: number, name: string][];
  ticks: [place: number, text: string][];
  /** The width that a category's dots are spread over. */
  room: number;
  /** What a brush's ends are rounded to. */
  step: number;
}

export interface Lane {
  name: string;
  /** How many dots there would be, if none were left out. */
  total: number;
  rows: number[];
  weights: number[];
  /** From the lane's middle, between -100 and 100. */
  offsets: number[];
  /** Whether each passes the filters, if there are any. */
  lit: number[] | null;
  scale: Scale | null;
}

export interface Swarm {
  target: string;
  /** What a weight is called. */
  measure: string;
  remark: string;
  count: number;
  lanes: Lane[];
  importance: number[];
}

export interface Brush {
  name: string;
  target: string;
  weights: Range;
  /** On a dependence plot, the amounts and the categories that it covers. */
  values: { between: Range | null; among: string[] } | null;
}

export function extent(values: number[], also: number[] = []): Range {
  const all = [...also, ...values];
  return [all.reduce((a, b) => Math.min(a, b)), all.reduce((a, b) => Math.max(a, b))];
}

/** A range with a margin, as shares from 0 to 1 and back. */
export function axis([low, high]: Range, margin = 0) {
  const pad = Math.max(0.03 * (high - low), margin) || 1;
  const [start, length] = [low - pad, high - low + 2 * pad];
  return {
    share: (value: number) => (value - start) / length,
    value: (share: number) => start + share * length,
    length,
  };
}

export type Axis = ReturnType<typeof axis>;

/** A round amount that goes into a length at most this many times. */
export function roundStep(length: number, parts: number) {
  const power = 10 ** Math.floor(Math.log10(length / parts));
  return power * ([1, 2, 5].find((times) => times * power >= length / parts) ?? 10);
}

/** Widened to whole steps, so that a filter's words are exactly true of it. */
export function rounded([low, high]: Range, step: number): Range {
  const whole = (steps: number) => Number((steps * step).toPrecision(13));
  return [whole(Math.floor(low / step)), whole(Math.ceil(high / step))];
}

export const within = (value: number, [low, high]: Range) => low <= value && value <= high;

/** The rows in a brush, among those drawn. A live Explore asks Python, which has them all. */
export function brushed({ rows, weights, scale }: Lane, brush: Brush): Set<number> {
  const names = new Map(scale?.named);
  const along = (place: number) => {
    if (!brush.values) return true;
    const [name, { between, among }] = [names.get(place), brush.values];
    return name === undefined ? between && within(place, between) : among.includes(name);
  };
  return new Set(
    rows.filter((_, i) => within(weights[i] ?? 0, brush.weights) && along(scale?.places[i] ?? 0)),
  );
}
