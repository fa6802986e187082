/** What every part of the widget draws from: the payloads, with the user's latest moves on top. */

import { signed } from "../shared/readable";
import type { Kernel } from "./kernel";
import type { Instance, Result, Term, Weight } from "./payloads";
import type { Turn } from "./teaching/turn";
import { unedited } from "./teaching/unedited";

export interface Scene {
  kernel: Kernel;
  instance: Instance;
  /** In the scene of one part, the number that its first feature has in the whole. */
  first: number;
  /** That part's name. */
  part?: string;
  result: Result;
  /** Whether there is a result. Otherwise a blank one stands in, so that the instance is drawn. */
  explained: boolean;
  /** The weights that are drawn, by feature, largest first. */
  shown: Map<number, Weight>;
  /** The pairs that are drawn. */
  pairs: Term[];
  /** Whether the family shows weights, to which the minimum applies. */
  weighted: boolean;
  least: number;
  largest: number;
  hidden: Set<number>;
  /** The features that the surrogate sees as gone: hidden, or edited out of their bin. */
  off: Set<number>;
  setHidden(feature: number, hidden: boolean): void;
  /** The features that no suggestion may change. */
  locked: number[];
  /** Whether there is a kernel, and so a model to ask. */
  live: boolean;
  large: boolean;
  /** Whether "How it works" is open. */
  teaching: boolean;
  turn: Turn;
  /** Whether the class is guessing. The scene then holds no edits. */
  covered: boolean;
  /** Whether it holds no weights, while they are being guessed or set by hand. */
  veiled: boolean;
  picks: Set<number>;
  forget(): void;
  /** The instance's toggles hide features, or pick them while the weights are covered. */
  pressed: Set<number>;
  press(feature: number, on: boolean): void;
}

const BLANK: Result = {
  target: 0,
  name: "",
  kind: "value",
  rule: null,
  level: null,
  written: null,
  prediction: 0,
  intercept: 0,
  weights: [],
  family: "linear",
  method: "lime",
  form: null,
  opposites: {},
  fidelity: 0,
  curve: [],
  exact: false,
  calls: 0,
  refinable: false,
  unseen: [],
  doubtful: false,
  notes: [],
};

/** `picks` and `turn` belong to the view, and are changed in place. */
export function readScene(whole: Kernel, picks: Set<number>, turn: Turn): Scene {
  const settings = whole.get("_settings");
  const covered = whole.latest("guess", settings.guess);
  const teaching = !whole.absence && whole.latest("workings", whole.get("_workings") !== null);
  const veiled = covered || (teaching && turn.pending(whole));
  const kernel = covered ? unedited(whole) : whole;
  const full = kernel.get("_result") ?? BLANK;
  const result = veiled ? { ...full, weights: [], form: null, notes: [], refinable: false } : full;
  const terms = result.form && "terms" in result.form ? result.form.terms : null;
  const weighted = !result.form || terms !== null;
  const least = weighted ? kernel.latest("min_weight", settings.min_weight) : 0;
  const large = ({ weight }: Term | Weight) => Math.abs(weight) >= least;
  const pairs = terms?.filter((term) => term.features.length > 1 && large(term)) ?? [];
  const drawn = result.weights.filter(
    (entry) => large(entry) || pairs.some(({ features }) => features.includes(entry.feature)),
  );
  const confirmed = new Set(kernel.get("_edits").hidden);
  const edited = kernel.get("_answer").off.filter((feature) => !confirmed.has(feature));
  const hiddenNow = () => new Set(kernel.latest("hidden", kernel.get("_edits").hidden));
  const hidden = covered ? new Set<number>() : hiddenNow();
  const setHidden = (feature: number, hide: boolean) => {
    // Read afresh, since a drag can cross several features between two renders.
    const now = hiddenNow();
    if (now.has(feature) === hide) return;
    if (!now.delete(feature)) now.add(feature);
    kernel.send("hidden", [...now]);
  };
  const pick = (feature: number, on: boolean) => {
    picks[on ? "add" : "delete"](feature);
    kernel.onChange();
  };
  return {
    kernel,
    instance: kernel.get("_instance"),
    first: 0,
    result,
    explained: full !== BLANK,
    shown: new Map(drawn.map((entry) => [entry.feature, entry])),
    pairs,
    weighted,
    least,
    largest: Math.abs((terms ?? result.weights)[0]?.weight ?? 0),
    hidden,
    off: new Set([...hidden, ...edited]),
    locked: kernel.latest("keep", settings.keep),
    setHidden,
    live: !kernel.absence,
    large: kernel.latest("large", settings.large),
    teaching,
    turn,
    covered,
    veiled,
    picks,
    forget() {
      picks.clear();
      kernel.onChange();
    },
    pressed: covered ? picks : hidden,
    press: covered ? pick : setHidden,
  };
}

/** All that a scene follows from, but for the edits, the answers to them and the status. */
export function butEdits({ scene: { kernel, instance, result, live } }: { scene: Scene }) {
  const payloads = (["_settings", "_classes", "_families"] as const).map((one) => kernel.get(one));
  // A control must go back when its move is refused, though no payload changes.
  return [kernel.moves, kernel.waiting, instance, result, live, ...payloads];
}

/** Whether a weight is too uncertain to be drawn in full colour. */
export function faint(scene: Scene, { weight, margin }: Weight | Term): boolean {
  return scene.result.doubtful || margin > Math.abs(weight);
}

/** Whether a term adds to what the surrogate expects of the instance as now edited. */
export function counts(scene: Scene, { features }: Term): boolean {
  return !features.some((feature) => scene.off.has(feature));
}

/** What a click on the instance does. */
export function verb(scene: Scene) {
  return scene.covered ? "pick" : "hide";
}

export function side(weight: number) {
  return weight > 0 ? "for" : weight < 0 ? "against" : "neither";
}

/** The attributes that colour an element by a feature's weight, and link it on hover. */
export function tint(scene: Scene, feature: number) {
  const entry = scene.shown.get(feature);
  if (!entry) return { "data-index": scene.first + feature };
  const size = entry.weight ? Math.abs(entry.weight) / scene.largest : 0.3;
  return {
    "data-index": scene.first + feature,
    "data-side": side(entry.weight),
    style: `--strength:${(size * (faint(scene, entry) ? 0.25 : 1)).toFixed(2)}`,
  };
}

/** A feature or a pair, and its weight, in words. */
export function describeTerm(scene: Scene, { features, weight }: Term): string {
  const label = features.map((feature) => scene.instance.labels[feature]).join(" together with ");
  if (!weight) return `${label}: matters only with others`;
  return `${label}: ${signed(weight, scene.largest)}, ${side(weight)} ${scene.result.name}`;
}

export function describe(scene: Scene, feature: number): string {
  const entry = scene.shown.get(feature);
  if (!entry) return scene.instance.labels[feature] ?? "";
  return describeTerm(scene, { ...entry, features: [feature] });
}
