/** Numbers and names as people read them. src/ipylime/readable.py has the same rules. */

const ordinary = (size: number) => size >= 1e-6 && size < 1e15;
const decimals = (size: number, digits: number) =>
  Math.max(0, digits - 1 - Math.floor(Math.log10(size)));

// toLocaleString builds a formatter for each call, which is too slow for a redraw.
const grouped = (text: string) =>
  text.replace(/^-?\d{4,}/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));

export function number(value: number, digits = 3): string {
  if (value === 0) return "0";
  if (!ordinary(Math.abs(value))) return value.toExponential(digits - 1);
  return grouped(`${Number(value.toFixed(decimals(Math.abs(value), digits)))}`);
}

/** A weight, with as many decimals as the largest weight beside it needs. */
export function signed(value: number, largest: number): string {
  const size = Math.abs(value);
  const text = ordinary(largest)
    ? grouped(size.toFixed(decimals(largest, 3)))
    : size.toExponential(2);
  return (value < 0 ? "−" : "+") + text;
}

/** A probability, which is never rounded to all or nothing. */
export function percent(value: number): string {
  if (value > 0 && value < 0.001) return "<0.1%";
  if (value > 0.999 && value < 1) return ">99.9%";
  const fine = (value > 0 && value < 0.0995) || (value > 0.99 && value < 1);
  return `${(100 * value).toFixed(fine ? 1 : 0).replace(/^-0$/, "0")}%`;
}

/** A share of the neighbourhood, which is never rounded to all or nothing. */
export function share(value: number): string {
  if (value > 0 && value < 0.005) return "<1%";
  return value > 0.995 && value < 1 - 1e-9 ? ">99%" : `${Math.round(100 * value)}%`;
}

export function fit(fidelity: number): "Good" | "Rough" | "Poor" {
  return fidelity >= 0.8 ? "Good" : fidelity >= 0.5 ? "Rough" : "Poor";
}

export function count(amount: number, noun: string): string {
  return `${number(amount)} ${noun}${amount === 1 ? "" : "s"}`;
}

export function duration(seconds: number): string {
  const size = Math.abs(seconds);
  if (size < 100) return `${number(seconds, 2)} s`;
  if (size < 6000) return `${number(seconds / 60, 2)} min`;
  return size < 86400 ? `${number(seconds / 3600, 2)} h` : count(seconds / 86400, "day");
}
