/** The boxes and segments that a model found, drawn over its picture. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { choose, type Mark, Tag } from "../marks";
import type { Scene } from "../scene";

// Around each tag, in pixels.
const GAP = 3;

interface Props {
  scene: Scene;
  marks: Mark[];
  /** The picture's width over its height. */
  aspect: number;
  children: ComponentChildren;
}

export function Outlines({ scene, marks, aspect, children }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const corners = marks.map(({ outline }) => topLeft(outline?.[0] ?? []));
  useLayoutEffect(() => {
    const own = frame.current;
    if (!own || !marks.length) return;
    const resizes = new ResizeObserver(() => place(own, corners));
    resizes.observe(own);
    return () => resizes.disconnect();
  }, [JSON.stringify([corners, marks.map(({ index, label }) => [index, label])])]);
  return (
    <div ref={frame} class="outlined" style={`max-width:calc(${aspect} * var(--tallest))`}>
      {children}
      {marks.map((mark) => {
        const d = mark.outline?.map((loop) => `M${loop.join("L")}Z`).join("");
        return (
          <div key={mark.index} class="thing" data-current={mark.current || undefined}>
            {/* The tag does the same for a keyboard or a screen reader. */}
            <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
              <path class="shadow" d={d} />
              <path class="edge" d={d} />
              <path
                class="reach"
                d={d}
                onPointerDown={(event) => event.button === 0 && choose(scene, mark)}
              />
            </svg>
            <Tag scene={scene} mark={mark} among={marks} />
          </div>
        );
      })}
    </div>
  );
}

function topLeft(loop: number[][]) {
  const reach = ([x = 0, y = 0]: number[]) => x + y;
  return loop.toSorted((a, b) => reach(a) - reach(b))[0] ?? [];
}

/** Each tag goes inside its corner, or else below the tags that are there, or above them. */
function place(frame: HTMLElement, corners: number[][]) {
  const taken: { left: number; top: number; width: number }[] = [];
  frame.querySelectorAll<HTMLElement>(".tag").forEach((tag, index) => {
    const [x = 0, y = 0] = corners[index] ?? [];
    const [width, height] = [tag.offsetWidth + GAP, tag.offsetHeight + GAP];
    const left = Math.min(x * frame.clientWidth + GAP, frame.clientWidth - width);
    const lowest = frame.clientHeight - height;
    const own = Math.min(y * frame.clientHeight + GAP, lowest);
    const near = taken.filter((one) => one.left < left + width && left < one.left + one.width);
    const cost = (top: number) => (top < own ? 2 : 1) * Math.abs(top - own);
    const [top = own] = [own, ...near.flatMap((one) => [one.top + height, one.top - height])]
      .filter((top) => top >= 0 && top <= lowest)
      .filter((top) => near.every((one) => Math.abs(one.top - top) > height - 1))
      .sort((a, b) => cost(a) - cost(b));
    taken.push({ left, top, width });
    tag.style.translate = `${left}px ${top}px`;
  });
}
