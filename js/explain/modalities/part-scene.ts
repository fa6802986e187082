/** The scene as one part sees it: its own features and controls, counted from zero. */

import { altered, type Kernel } from "../kernel";
import type { Commands, View } from "../payloads";
import type { Scene } from "../scene";

export interface Part {
  name: string;
  /** How many features and controls it has. They follow those of the parts before it. */
  count: number;
  controls: number;
  noun: string;
  /** Null for a part that is held fixed, of which `fixed` is shown. */
  view: View | null;
  fixed: string;
}

export interface Placed extends Part {
  place: number;
  /** The numbers of its first feature and its first control in the whole. */
  first: number;
  control: number;
}

/** The commands that are about one part, and so go to Python within its number. */
const OWN: Partial<Record<keyof Commands, true>> = { text: true, features: true, listen: true };
const listeners = new WeakMap<View, Kernel["onFile"]>();

export function narrowed(scene: Scene, part: Placed, view: View): Scene {
  const { first, count, name, noun } = part;
  const inside = (feature: number) => feature >= first && feature < first + count;
  const local = (features: Iterable<number>) =>
    [...features].filter(inside).map((feature) => feature - first);
  const weights = <Entry extends { feature: number }>(entries: Iterable<Entry>) =>
    [...entries]
      .filter(({ feature }) => inside(feature))
      .map((entry) => ({ ...entry, feature: entry.feature - first }));
  const bare = (names: string[]) =>
    names.slice(first, first + count).map((one) => one.slice(name ? name.length + 2 : 0));
  const { instance, result } = scene;
  return {
    ...scene,
    first,
    part: name,
    kernel: narrowedKernel(scene, part, view),
    instance: {
      ...instance,
      view,
      noun,
      features: bare(instance.features),
      labels: bare(instance.labels),
    },
    result: { ...result, weights: weights(result.weights), unseen: local(result.unseen ?? []) },
    shown: new Map(weights(scene.shown.values()).map((entry) => [entry.feature, entry])),
    pairs: [],
    hidden: new Set(local(scene.hidden)),
    off: new Set(local(scene.off)),
    picks: new Set(local(scene.picks)),
    pressed: new Set(local(scene.pressed)),
    locked: local(scene.locked),
    setHidden: (feature, hidden) => scene.setHidden(first + feature, hidden),
    press: (feature, on) => scene.press(first + feature, on),
  };
}

function narrowedKernel({ kernel, locked }: Scene, part: Placed, view: View): Kernel {
  const { place, first, count, control, controls } = part;
  const onFile = listeners.get(view) ?? {};
  listeners.set(view, onFile);
  const pending = (name: keyof Commands): unknown[] => {
    if (name === "cell" || name === "range") {
      return kernel.pending(name).map((cell) => ({ ...cell, field: cell.field - control }));
    }
    if (!OWN[name]) return kernel.pending(name);
    const orders = kernel.pending("within");
    return orders.filter((one) => one.part === place && one.name === name).map((one) => one.value);
  };
  const own = {
    onFile,
    pending,
    latest: (name: keyof Commands, confirmed: unknown) => pending(name).at(-1) ?? confirmed,
    get(trait: Parameters<Kernel["get"]>[0]) {
      if (trait === "_edits") {
        const edits = kernel.get(trait);
        return { ...edits, cells: edits.cells.slice(control, control + controls) };
      }
      if (trait !== "_curves") return kernel.get(trait);
      const curves = Object.entries(kernel.get(trait));
      const mine = curves.filter(([key]) => +key >= control && +key < control + controls);
      return Object.fromEntries(mine.map(([key, curve]) => [+key - control, curve]));
    },
    send(name: keyof Commands, value: never) {
      if (name === "cell" || name === "range") {
        const cell: { field: number } = value;
        kernel.send(name, { ...cell, field: cell.field + control } as never);
      } else if (name === "keep") {
        const others = locked.filter((feature) => feature < first || feature >= first + count);
        kernel.send(name, [...others, ...(value as number[]).map((feature) => feature + first)]);
      } else if (OWN[name]) {
        // Whatever Python sends back is for the part that asked last.
        Object.assign(kernel.onFile, onFile);
        kernel.send("within", { part: place, name, value });
      } else kernel.send(name, value);
    },
  };
  return altered(kernel, own);
}
