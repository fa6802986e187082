/** What a surrogate of any family expects, worked out in the browser. */

import type { Node, Result } from "../payloads";

function descend({ split, value }: Node, off: Set<number>): number {
  return split ? descend(off.has(split.feature) ? split.hidden : split.kept, off) : value;
}

export function predict({ form, weights, intercept, waterfall }: Result, off: Set<number>): number {
  if (!form) {
    const all = [...weights, ...(waterfall?.unlisted ?? [])];
    return all.reduce((sum, one) => sum + (off.has(one.feature) ? 0 : one.weight), intercept);
  }
  if ("terms" in form) {
    const kept = form.terms.filter(({ features }) => !features.some((one) => off.has(one)));
    return kept.reduce((sum, { weight }) => sum + weight, form.intercept);
  }
  if ("split" in form) return descend(form, off);
  const deciding = form.rules.find(({ conditions }) =>
    conditions.every(({ feature, kept }) => kept !== off.has(feature)),
  );
  return deciding?.value ?? 0;
}
