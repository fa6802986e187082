/** The picture: the surface, the samples, the two lines and the instance that is dragged. */

import { useMemo, useRef } from "preact/hooks";
import { fit } from "../shared/readable";
import { reading, shareOf, valueAt } from "./axis";
import type { Props } from "./kernel";
import type { Axis, Ends, Pair, Result } from "./payloads";

const UNIT = 200;
const CROSS = "M-15 0H15M0-15V15";
const DISC = "M-1 0A1 1 0 0 0 1 0A1 1 0 0 0-1 0";
const DIAMOND = "M-1.25 0L0 1.25L1.25 0L0-1.25Z";
const ARROWS: Record<string, Pair> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

const place = (x: number, y: number) => `${300 + UNIT * x} ${200 - UNIT * y}`;
const path = (ends: Ends) => (ends ? `M${place(...ends[0])}L${place(...ends[1])}` : "");

/** The classes differ in shape too, since a projector washes colours out. */
function marks(samples: Result["samples"]) {
  const scale = Math.min(1.25, (200 / samples.length) ** 0.3);
  return (
    <g class="samples">
      {/* A new transform is far cheaper for the browser than a new outline or opacity. */}
      {samples.map(([x, y, proximity, blue]) => (
        <path
          class={blue ? "blue" : "orange"}
          d={blue ? DISC : DIAMOND}
          transform={`translate(${place(x, y)}) scale(${scale * (2 + 5 * Math.sqrt(proximity))})`}
          fill-opacity={(0.6 + 0.4 * proximity).toFixed(1)}
        />
      ))}
    </g>
  );
}

function Scale({ axis, side }: { axis: Axis; side: string }) {
  return (
    <p class={`axis ${side}`}>
      <span>{reading(axis, axis.low)}</span>
      <b>{axis.name}</b>
      <span>{reading(axis, axis.high)}</span>
    </p>
  );
}

export function Plot({ kernel }: Props) {
  const [{ axes, image, global }, result] = [kernel.get("_backdrop"), kernel.get("_result")];
  const [area, handle] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  // The cross moves many times for each answer, and must not wait for the samples to be redrawn.
  const samples = useMemo(() => marks(result.samples), [result]);

  const drag = ({ clientX, clientY, pointerId }: PointerEvent) => {
    if (!area.current?.hasPointerCapture(pointerId)) return;
    const { left, bottom, width, height } = area.current.getBoundingClientRect();
    const across = valueAt(axes[0], (clientX - left) / width);
    kernel.send("x", [across, valueAt(axes[1], (bottom - clientY) / height)]);
  };
  const grab = (event: PointerEvent) => {
    if (event.button) return;
    event.preventDefault();
    area.current?.setPointerCapture(event.pointerId);
    handle.current?.focus({ preventScroll: true });
    drag(event);
  };
  const nudge = (event: KeyboardEvent) => {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    event.stopPropagation();
    const moved = (i: 0 | 1) => {
      const step = arrow[i] * axes[i].step * (event.shiftKey ? 2.5 : 0.5);
      return valueAt(axes[i], shareOf(axes[i], kernel.setting("x")[i] + step));
    };
    kernel.send("x", [moved(0), moved(1)]);
  };

  const instance = kernel.setting("x");
  const [x, y] = [shareOf(axes[0], instance[0]), 1 - shareOf(axes[1], instance[1])];
  return (
    <div class="figure">
      <Scale axis={axes[1]} side="up" />
      <div class="plot" ref={area} onPointerDown={grab} onPointerMove={drag}>
        <svg
          viewBox="0 0 600 400"
          role="img"
          aria-label="The model in blue and orange, samples sized by proximity, and the local line"
        >
          <image width="600" height="400" href={image} />
          <circle
            class="reach"
            cx={600 * x}
            cy={400 * y}
            r={UNIT * kernel.setting("kernel_width")}
          />
          {samples}
          <path class="global" d={path(kernel.setting("show_global") ? global : null)} />
          <path class="halo" d={path(result.line)} />
          <path class="local" data-fit={fit(result.scores.local[0])} d={path(result.line)} />
        </svg>
        <div
          class="instance"
          // biome-ignore lint/a11y/noNoninteractiveTabindex: this role passes it the arrow keys.
          tabIndex={0}
          role="application"
          aria-label="Instance. The arrow keys move it"
          ref={handle}
          style={`left:${100 * x}%;top:${100 * y}%`}
          onKeyDown={nudge}
        >
          <svg viewBox="-20 -20 40 40" aria-hidden="true">
            <path d={CROSS} />
            <path d={CROSS} />
          </svg>
        </div>
      </div>
      <Scale axis={axes[0]} side="across" />
    </div>
  );
}
