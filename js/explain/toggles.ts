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

function toggleAt(event: Event) {
  const element = (event.target as Element).closest<HTMLElement>("[data-feature]");
  return element && { element, feature: Number(element.dataset.index) };
}

const MOVES: Record<string, number> = {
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
      const hit = toggleAt(event);
      if (hit) flip(hit.feature);
    },
    onKeyDown(event: KeyboardEvent) {
      const hit = toggleAt(event);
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

/** Like `toggleGroup`, but a drag gives every toggle that it crosses the first one's new state. */
export function usePaintGroup(scene: Scene, label: string) {
  const painting = useRef<boolean | null>(null);
  const group = toggleGroup(scene, label);
  const stop = () => {
    painting.current = null;
  };
  return {
    ...group,
    onClick(event: MouseEvent) {
      // A click with no count comes from assistive technology, and had no pointerdown.
      if (event.detail === 0) group.onClick(event);
    },
    onPointerDown(event: PointerEvent) {
      const hit = toggleAt(event);
      if (!hit || event.button !== 0) return;
      // A finger would otherwise keep reporting the toggle that it began on.
      hit.element.releasePointerCapture(event.pointerId);
      painting.current = !scene.pressed.has(hit.feature);
      scene.press(hit.feature, painting.current);
    },
    onPointerMove(event: PointerEvent) {
      const hit = toggleAt(event);
      if (!event.buttons) stop();
      if (hit && painting.current !== null) scene.press(hit.feature, painting.current);
    },
    onPointerUp: stop,
  };
}
