/** How features are hidden in the instance views, by pointer and by keyboard. */

import { useRef } from "preact/hooks";
import { describe, type Scene, tint } from "./scene";

/** The attributes of a feature's toggle. It is pressed while the feature is hidden, or guessed. */
export function toggle(scene: Scene, feature: number) {
  return {
    ...tint(scene, feature),
    "data-feature": scene.instance.features[feature],
    "data-hidden": scene.hidden.has(feature) || undefined,
    "data-picked": scene.picks.has(feature) || undefined,
    "aria-pressed": scene.pressed.has(feature),
    "aria-label": describe(scene, feature),
  };
}

/** A toggle among many, of which one is a tab stop and the arrow keys reach the rest. */
export function rovingToggle(scene: Scene, feature: number, first: boolean) {
  // Lower case, because SVG attributes are case-sensitive.
  return { ...toggle(scene, feature), role: "button" as const, tabindex: first ? 0 : -1 };
}

function toggleAt(scene: Scene, target: EventTarget | null) {
  const element = (target as Element).closest<HTMLElement>("[data-feature]");
  return element && { element, feature: Number(element.dataset.index) - scene.first };
}

// In pixels.
const STRIDE = 3;

export const MOVES: Record<string, number> = {
  ArrowRight: 1,
  ArrowDown: 1,
  ArrowLeft: -1,
  ArrowUp: -1,
  Home: -Infinity,
  End: Infinity,
};

/** Handlers for the container of roving toggles. */
export function toggleGroup(scene: Scene, label: string) {
  const flip = (feature: number) => scene.press(feature, !scene.pressed.has(feature));
  return {
    role: "group" as const,
    "aria-label": `${label}. Arrow keys move, and Space ${scene.covered ? "picks" : "hides or restores"}.`,
    onClick(event: MouseEvent) {
      const hit = toggleAt(scene, event.target);
      if (hit) flip(hit.feature);
    },
    onKeyDown(event: KeyboardEvent) {
      const hit = toggleAt(scene, event.target);
      const move = MOVES[event.key];
      if (!hit || event.shiftKey || !(move || event.key === " " || event.key === "Enter")) return;
      event.preventDefault();
      event.stopPropagation();
      if (!move) return flip(hit.feature);
      const group = event.currentTarget as Element;
      const all = [...group.querySelectorAll<HTMLElement>("[data-feature]")];
      const next = all[Math.max(0, Math.min(all.indexOf(hit.element) + move, all.length - 1))];
      for (const element of all) element.tabIndex = element === next ? 0 : -1;
      next?.focus();
    },
  };
}

/**
 * Like `toggleGroup`, but a drag gives every toggle that it crosses the first one's new state.
 * Features that lie `inOrder` along a line are painted however narrow they are.
 */
export function usePaintGroup(scene: Scene, label: string, { inOrder = false } = {}) {
  const stroke = useRef<{ on: boolean; x: number; y: number; feature: number } | null>(null);
  const group = toggleGroup(scene, label);
  const stop = () => {
    stroke.current = null;
  };
  const paint = (event: PointerEvent) => {
    if (!event.buttons) stop();
    if (!stroke.current) return;
    let { on, x, y, feature: last } = stroke.current;
    const surface = event.currentTarget as Element;
    const root = surface.getRootNode() as ShadowRoot;
    // A quick pointer is reported at only a few points, so the way between them is walked.
    const [dx, dy] = [event.clientX - x, event.clientY - y];
    const steps = Math.ceil(Math.hypot(dx, dy) / STRIDE);
    const crossed = new Set<number>();
    for (let step = 1; step <= steps; step++) {
      const found = root.elementFromPoint(x + (dx * step) / steps, y + (dy * step) / steps);
      const hit = surface.contains(found) && toggleAt(scene, found);
      if (!hit) continue;
      while (inOrder && last !== hit.feature) {
        last += Math.sign(hit.feature - last);
        crossed.add(last);
      }
      crossed.add(hit.feature);
    }
    stroke.current = { on, x: event.clientX, y: event.clientY, feature: last };
    for (const feature of crossed) scene.press(feature, on);
  };
  return {
    ...group,
    onClick(event: MouseEvent) {
      // A click with no count comes from assistive technology, and had no pointerdown.
      if (event.detail === 0) group.onClick(event);
    },
    onPointerDown(event: PointerEvent) {
      const hit = toggleAt(scene, event.target);
      if (!hit || event.button !== 0) return;
      // The drag is then followed past the edge, and to its end.
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      const on = !scene.pressed.has(hit.feature);
      stroke.current = { on, x: event.clientX, y: event.clientY, feature: hit.feature };
      scene.press(hit.feature, on);
    },
    onPointerMove: paint,
    onPointerUp: stop,
  };
}
