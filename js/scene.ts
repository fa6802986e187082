/** What every part of the widget draws from: the payloads, with the user's latest moves on top. */

import type { Kernel } from "./kernel";
import type { Instance, Result, Weight } from "./payloads";
import { signed } from "./readable";

export interface Scene {
  kernel: Kernel;
  instance: Instance;
  result: Result;
  /** The weights that are drawn, by feature, largest first. */
  shown: Map<number, Weight>;
  largest: number;
  hidden: Set<number>;
  setHidden(feature: number, hidden: boolean): void;
}

export function readScene(kernel: Kernel): Scene {
  const result = kernel.get("_result");
  const least = kernel.latest("min_weight", kernel.get("_settings").min_weight);
  const drawn = result.weights.filter(({ weight }) => Math.abs(weight) >= least);
  const hiddenNow = () => new Set(kernel.latest("hidden", kernel.get("_edits").hidden));
  return {
    kernel,
    instance: kernel.get("_instance"),
    result,
    shown: new Map(drawn.map((entry) => [entry.feature, entry])),
    largest: Math.abs(result.weights[0]?.weight ?? 0),
    hidden: hiddenNow(),
    setHidden(feature, hide) {
      // Read afresh, since a drag can cross several features between two renders.
      const hidden = hiddenNow();
      if (hidden.has(feature) === hide) return;
      if (!hidden.delete(feature)) hidden.add(feature);
      kernel.send("hidden", [...hidden]);
    },
  };
}

/** Whether a weight is too uncertain to be drawn in full colour. */
export function faint(scene: Scene, { weight, margin }: Weight): boolean {
  return scene.result.doubtful || margin >= Math.abs(weight);
}

/** The attributes that colour an element by a feature's weight, and link it on hover. */
export function tint(scene: Scene, feature: number) {
  const entry = scene.shown.get(feature);
  if (!entry) return { "data-index": feature };
  const strength = (Math.abs(entry.weight) / scene.largest) * (faint(scene, entry) ? 0.25 : 1);
  return {
    "data-index": feature,
    "data-side": entry.weight > 0 ? "for" : "against",
    style: `--strength:${strength.toFixed(2)}`,
  };
}

/** A feature and its weight, in words. */
export function describe(scene: Scene, feature: number): string {
  const label = scene.instance.labels[feature] ?? "";
  const entry = scene.shown.get(feature);
  if (!entry) return label;
  const side = entry.weight > 0 ? "for" : "against";
  return `${label}: ${signed(entry.weight, scene.largest)}, ${side} ${scene.result.name}`;
}
