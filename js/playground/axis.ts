/** Between a column's values and places along its axis. */

import { number } from "../shared/readable";
import type { Axis } from "./payloads";

export const shareOf = ({ low, high }: Axis, value: number) => (value - low) / (high - low);
export const valueAt = ({ low, high }: Axis, share: number) =>
  low + (high - low) * Math.max(0, Math.min(share, 1));

const places = ({ step }: Axis) => Math.max(0, Math.min(20, -Math.floor(Math.log10(step / 5))));

/** A value with enough digits to tell it from one a step away. */
export const reading = (axis: Axis, value: number) =>
  number(Number(value.toFixed(places(axis))), 12).replace("-", "−");

/** How many characters the longest reading has, so that a slider keeps its length in a drag. */
export function room(axis: Axis): number {
  const wholes = [axis.low, axis.high].map((end) => number(Math.trunc(end), 12).length);
  return Math.max(...wholes, axis.low < 0 ? 2 : 1) + (places(axis) && places(axis) + 1);
}
