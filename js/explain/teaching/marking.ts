/** How a guess did against one model's weights. */

import type { Weight } from "../payloads";
import type { Scene } from "../scene";

export interface Marking {
  /** In a comparison. */
  model?: string;
  /** By feature that the explanation uses or that is tied with one, its place from 1. */
  places: Map<number, number>;
  /** How many lead, and the picks that are among them or tied with the last of them. */
  top: number;
  hits: number[];
  missed: number[];
}

function mark(
  weights: Weight[],
  { picks, instance }: Scene,
  ties: [number, number][] = [],
): Marking {
  const ranked = weights.toSorted((a, b) => Math.abs(b.weight) - Math.abs(a.weight));
  const rounding = 1e-6 * Math.abs(ranked[0]?.weight ?? 0);
  // Where the sampling cannot tell two weights apart, neither is ahead.
  const ahead = (a: Weight, b: Weight) =>
    Math.abs(a.weight) - Math.abs(b.weight) > Math.hypot(a.margin, b.margin) + rounding;
  const places = new Map(
    ranked.map((one) => [one.feature, 1 + ranked.filter((other) => ahead(other, one)).length]),
  );
  for (const [cut, listed] of ties) {
    const place = places.get(listed);
    if (place && !places.has(cut)) places.set(cut, place);
  }
  // With no limit, picking nearly everything could hardly go wrong.
  const top = Math.min(picks.size, ranked.length, Math.ceil(instance.features.length / 2));
  const hits = [...picks].filter((feature) => (places.get(feature) ?? Infinity) <= top);
  const others = ranked.map(({ feature }) => feature).filter((feature) => !picks.has(feature));
  const missed = others.slice(0, Math.max(0, top - hits.length));
  return { places, top: Math.max(top, hits.length), hits, missed };
}

export function markings(scene: Scene): Marking[] {
  const { result, kernel } = scene;
  const [rivals, ties] = [kernel.get("_rivals"), kernel.get("_ties")];
  if (rivals) {
    return rivals.models.flatMap(({ name, fit }, model) => {
      if (!fit) return [];
      const weights = rivals.features.map((feature, row) => ({
        feature,
        weight: fit.weights[row] ?? 0,
        margin: fit.margins[row] ?? 0,
      }));
      const used = weights.filter(({ weight }) => weight);
      return { ...mark(used, scene, ties[model]), model: name };
    });
  }
  if (!result.form) return [mark(result.weights, scene, ties[0])];
  if (!("terms" in result.form)) return [mark(result.weights, scene)];
  // A feature counts as much as the largest term that it is in.
  const best = new Map<number, Weight>();
  for (const { features, ...term } of result.form.terms.toReversed()) {
    for (const feature of features) best.set(feature, { feature, ...term });
  }
  const plain = result.form.terms.every(({ features }) => features.length === 1);
  return [mark([...best.values()], scene, plain ? ties[0] : [])];
}
