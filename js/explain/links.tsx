/** Arcs between the features of each pair. They measure the toggles, so they serve every view. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Term } from "./payloads";
import { counts, faint, type Scene, side } from "./scene";

export interface Box {
  left: number;
  top: number;
  bottom: number;
  x: number;
  y: number;
}

/** A cubic curve: its start, two handles and its end. */
export type Arc = [x: number, y: number][];

export type Bend = (a: Box, b: Box) => Arc;

function overWords(a: Box, b: Box): Arc {
  if (a.y - b.y > 8) return overWords(b, a);
  const sameLine = b.y - a.y <= 8;
  const lift = sameLine ? Math.min(14 + Math.abs(a.x - b.x) / 14, 26) : 18;
  const start = sameLine ? a.top : a.bottom;
  return [
    [a.x, start],
    [a.x, start + (sameLine ? -lift : lift)],
    [b.x, b.top - lift],
    [b.x, b.top],
  ];
}

/** Where a feature's toggles lie in the pane. One that is scrolled away stays at the edge. */
function boxes(pane: Element, feature: number): Box[] {
  const origin = pane.getBoundingClientRect();
  // At the large size, the screen's pixels are not those that the arcs are drawn in.
  const zoom = origin.width / pane.clientWidth || 1;
  return [...pane.querySelectorAll(`[data-feature][data-index="${feature}"]`)].map((toggle) => {
    const { left, right, top, bottom } = toggle.getClientRects()[0] ?? origin;
    const frame = (toggle.closest(".pane > *") ?? pane).getBoundingClientRect();
    const within = (y: number) =>
      (Math.max(frame.top, Math.min(y, frame.bottom)) - origin.top) / zoom;
    return {
      left: (left - origin.left) / zoom,
      top: within(top),
      bottom: within(bottom),
      x: ((left + right) / 2 - origin.left) / zoom,
      y: within((top + bottom) / 2),
    };
  });
}

/** A word can occur many times, so the two occurrences that are closest get the arc. */
function measure(pane: Element, bend: Bend, { features }: Term): Arc {
  const [firsts = [], seconds = []] = features.map((feature) => boxes(pane, feature));
  let [arc, least]: [Arc, number] = [[], Infinity];
  for (const a of firsts) {
    for (const b of seconds) {
      const distance = Math.hypot(a.x - b.x, 3 * (a.y - b.y));
      if (distance < least) [arc, least] = [bend(a, b), distance];
    }
  }
  return arc;
}

export function Links({ scene, bend = overWords }: { scene: Scene; bend?: Bend }) {
  const overlay = useRef<SVGSVGElement>(null);
  const [arcs, setArcs] = useState<Arc[]>([]);
  useLayoutEffect(() => {
    const pane = overlay.current?.parentElement;
    if (!pane) return;
    const update = () => setArcs(scene.pairs.map((pair) => measure(pane, bend, pair)));
    update();
    const [resizes, swaps] = [new ResizeObserver(update), new MutationObserver(update)];
    resizes.observe(pane);
    // The text's editor takes the place of the words without a new scene.
    swaps.observe(pane, { childList: true });
    pane.addEventListener("scroll", update, true);
    return () => {
      resizes.disconnect();
      swaps.disconnect();
      pane.removeEventListener("scroll", update, true);
    };
  }, [scene]);
  return (
    <svg ref={overlay} class="links" aria-hidden="true">
      {scene.pairs.map((pair, place) => {
        const [start, ...rest] = arcs[place] ?? [];
        if (!start) return null;
        const d = `M${start}C${rest.join(" ")}`;
        return (
          <g
            key={pair.features.join()}
            data-index={pair.features.join(" ")}
            data-side={side(pair.weight)}
            data-broken={!counts(scene, pair) || undefined}
            data-faint={faint(scene, pair) || undefined}
            style={`--strength:${(Math.abs(pair.weight) / scene.largest).toFixed(2)}`}
          >
            <path class="halo" d={d} />
            <path d={d} />
            {[start, rest[2]].map((end, key) => (
              <circle key={key} cx={end?.[0]} cy={end?.[1]} r={3.5} />
            ))}
          </g>
        );
      })}
    </svg>
  );
}
