/** The things that a model found, and the tags by which one of them is chosen. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Spot } from "./payloads";
import type { Scene } from "./scene";
import { MOVES } from "./toggles";

export interface Mark extends Spot {
  /** Its place among the model's outputs. */
  index: number;
  name: string;
  /** Whether it is the one being explained. */
  current: boolean;
}

/** Those that lie in the scene's part, or else in an instance that has no parts. */
export function marksOf({ kernel, result, explained, live, part }: Scene): Mark[] {
  if (!explained) return [];
  const chosen = kernel.latest("target", result.target);
  const own = { index: result.target, name: result.name, spot: result.spot };
  return (live ? kernel.get("_classes") : [own])
    .toSorted((a, b) => a.index - b.index)
    .flatMap(({ index, name, spot }) =>
      spot && spot.part === part ? [{ ...spot, index, name, current: index === chosen }] : [],
    );
}

export function choose({ kernel, live }: Scene, { index, current }: Mark) {
  if (live && !current) kernel.send("target", index);
}

/** One of the tags is a tab stop, and the arrow keys reach the rest. */
export function Tag({ scene, mark, among }: { scene: Scene; mark: Mark; among: Mark[] }) {
  const own = useRef<HTMLButtonElement>(null);
  // In a long text, the thing that is explained could be scrolled out of sight.
  useLayoutEffect(() => {
    const [tag, text] = [own.current, own.current?.closest(".prose")];
    if (!mark.current || !tag || !text) return;
    // A new view is not yet laid out.
    const frame = requestAnimationFrame(() => {
      const [inner, outer] = [tag.getBoundingClientRect(), text.getBoundingClientRect()];
      if (inner.top >= outer.top && inner.bottom <= outer.bottom) return;
      text.scrollTop += ((inner.top - outer.top) / outer.height - 0.5) * text.clientHeight;
    });
    return () => cancelAnimationFrame(frame);
  }, [mark.current]);
  const onKeyDown = (event: KeyboardEvent) => {
    const [tag, move] = [event.currentTarget as HTMLElement, MOVES[event.key]];
    if (!move || event.shiftKey) return;
    event.preventDefault();
    event.stopPropagation();
    const all = [...(tag.closest(".pane")?.querySelectorAll<HTMLElement>(".tag") ?? [])];
    all[Math.max(0, Math.min(all.indexOf(tag) + move, all.length - 1))]?.focus();
  };
  return (
    <button
      ref={own}
      type="button"
      class="tag"
      dir="auto"
      tabIndex={mark === (among.find(({ current }) => current) ?? among[0]) ? 0 : -1}
      aria-label={`Explain ${mark.name}`}
      aria-pressed={mark.current}
      title={mark.current ? `${mark.name} is being explained` : `Explain ${mark.name}`}
      onClick={() => choose(scene, mark)}
      onKeyDown={onKeyDown}
    >
      {mark.label}
    </button>
  );
}

/**
 * A piece of a text that begins `at` that character, cut where things start and stop. Each thing is
 * underlined, and its tag follows it.
 */
export function underlined(
  scene: Scene,
  marks: Mark[],
  piece: string,
  at: number,
  draw: (scrap: string, first: boolean) => ComponentChildren = (scrap) => scrap,
): ComponentChildren {
  // Python counts code points, and a string's own indices do not.
  const letters = [...piece];
  const end = at + letters.length;
  const inner = marks.flatMap(({ span }) => span ?? []).filter((cut) => cut > at && cut < end);
  const cuts = [...new Set([at, ...inner, end])].sort((a, b) => a - b);
  return cuts.slice(1).map((stop, place) => {
    const start = cuts[place] ?? at;
    const scrap = draw(letters.slice(start - at, stop - at).join(""), !place);
    const over = marks.filter(({ span }) => span && span[0] <= start && stop <= span[1]);
    if (!over.length) return scrap;
    const ending = over.filter(({ span }) => span?.[1] === stop);
    return [
      <mark key="words" data-current={over.some(({ current }) => current) || undefined}>
        {scrap}
      </mark>,
      ...ending.map((mark) => <Tag key={mark.index} scene={scene} mark={mark} among={marks} />),
    ];
  });
}
