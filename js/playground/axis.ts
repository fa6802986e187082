/** Between a column's values and places along its axis. */

import { number } from "../shared/readable";
import type { Axis } from "./payloads";

export const shareOf = ({ low, high }: Axis, value: number) => (value - low) / (high - low);
export const valueAt = ({ low, high }: Axis, share: number) =>
  low + (high - low) * Math.max(0, Math.min(share, 1));

/** A value with enough digits to tell it from one a step away. */
export function reading({ step }: Axis, value: number): string {
  const places = Math.max(0, Math.min(20, -Math.floor(Math.log10(step / 5))));
  return number(Number(value.toFixed(places)), 12).replace("-", "−");
}
