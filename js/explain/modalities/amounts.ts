/** A slider's position as its box shows it, and a number as people type it. */

import { duration, number } from "../../shared/readable";
import type { Position } from "../payloads";

const DAY = 86400;

/** With enough detail to tell the position from the next step, and from the row's `own`. */
export function wording(control: string, range: number[], position: Position, own: Position) {
  if (typeof position !== "number") return position ?? "missing";
  if (control === "duration") return duration(position);
  const [write, levels] =
    control === "date" ? [date, lengths(position, range)] : [amount, digits(position, range)];
  const other = typeof own === "number" && own !== position ? own : null;
  const apart = (level: number) => other === null || write(other, level) !== write(position, level);
  return write(position, levels.find(apart) ?? levels[0] ?? 0);
}

function date(seconds: number, length: number): string {
  return new Date(1000 * seconds).toISOString().slice(0, length).replace("T", " ");
}

/** To the day, the minute or the second. */
function lengths(seconds: number, [min = 0, max = 0, step = DAY]: number[]): number[] {
  if (step < 60 && max - min < DAY) return [19];
  return step < DAY || seconds % DAY ? [16, 19] : [10, 16, 19];
}

function amount(value: number, digits: number): string {
  // Four digits go without a comma, because they are so often a year.
  const text = number(value, digits);
  return Math.abs(value) < 1e4 ? text.replace(",", "") : text;
}

/** A short number is shown whole, and any other to the slider's step. */
function digits(value: number, [, , step = 1]: number[]): number[] {
  const all = Array.from({ length: 12 }, (_, index) => 4 + index);
  const whole = all.slice(0, 4).find((count) => Number(value.toPrecision(count)) === value);
  const least = whole ?? Math.min(Math.log10(Math.abs(value) / step), 15);
  return all.filter((count) => count >= least);
}

/** The number that was typed, or else the text, where it is no number or could be either of two. */
export function parsed(typed: string, [min = 0, max = 0]: number[]): number | string {
  const text = typed.trim().replace("−", "-");
  const thousands = /^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(text);
  if (thousands && /^[^,]*,\d+$/.test(text) && Math.max(-min, max) < 1000) return typed;
  const value = Number(thousands ? text.replaceAll(",", "") : text.replace(",", "."));
  return Number.isFinite(value) ? value : typed;
}
