/** A field of dots, in which a drag makes a brush and a click picks the nearest dot. */

import { useMemo, useRef, useState } from "preact/hooks";
import type { Lane, Range } from "./lanes";

/** In shares of the field, from its top left. */
export interface Box {
  x: Range;
  y: Range;
}

export interface Pointing {
  /** The rows to ring: the one under the pointer, and the one that is open. */
  ringed: (number | null)[];
  hover(row: number | null): void;
  open(row: number): void;
}

interface Props {
  lane: Lane;
  /** The place of each of the lane's dots. It must be the same array until the dots move. */
  points: [x: number, y: number][];
  /** Whether a brush has a top and a bottom too. */
  tall?: boolean;
  box: Box | null;
  brush(box: Box | null): void;
  pointing: Pointing;
  children?: preact.ComponentChildren;
}

// In pixels: how near a dot must be to be picked, and how far a click may slip.
const REACH = 7;
const SLIP = 4;

// A line of no length with round ends is a dot, so one element draws thousands.
const dot = ([x, y]: [number, number]) => `M${(1000 * x).toFixed(1)} ${(1000 * y).toFixed(1)}h0`;
const ordered = (a: number, b: number): Range => [Math.min(a, b), Math.max(a, b)];

function paths({ lit, scale, weights }: Lane, points: Props["points"]) {
  const byTone = new Map([["dim", ""]]);
  points.forEach((point, i) => {
    const side = (weights[i] ?? 0) < 0 ? "against" : "for";
    const tone = lit && !lit[i] ? "dim" : `${scale?.tones[i] ?? side}`;
    byTone.set(tone, (byTone.get(tone) ?? "") + dot(point));
  });
  return [...byTone];
}

export function Dots({ lane, points, tall, box, brush, pointing, children }: Props) {
  const drawn = useMemo(() => paths(lane, points), [points]);
  const pressed = useRef<PointerEvent | null>(null);
  const [dragged, setDragged] = useState<Box | null>(null);
  const frame = (event: PointerEvent) => (event.currentTarget as Element).getBoundingClientRect();
  const nearest = (event: PointerEvent) => {
    const { left, top, width, height } = frame(event);
    let [found, least]: [number | null, number] = [null, REACH];
    points.forEach(([x, y], i) => {
      const away = Math.hypot(left + x * width - event.clientX, top + y * height - event.clientY);
      // A dot that is dimmed gives way to one that is not.
      const distance = away + (lane.lit && !lane.lit[i] ? REACH / 2 : 0);
      if (distance < least) [found, least] = [lane.rows[i] ?? null, distance];
    });
    return found;
  };
  const swept = (event: PointerEvent): Box | null => {
    const from = pressed.current;
    if (!from || Math.hypot(event.clientX - from.clientX, event.clientY - from.clientY) < SLIP) {
      return null;
    }
    const { left, top, width, height } = frame(event);
    const share = (part: number) => Math.max(0, Math.min(1, part));
    const x = ({ clientX }: PointerEvent) => share((clientX - left) / width);
    const y = ({ clientY }: PointerEvent) => share((clientY - top) / height);
    return { x: ordered(x(from), x(event)), y: tall ? ordered(y(from), y(event)) : [0, 1] };
  };
  const forget = () => {
    pressed.current = null;
    setDragged(null);
  };
  const release = (event: PointerEvent) => {
    if (!pressed.current) return;
    const [made, row] = [swept(event), nearest(event)];
    forget();
    pointing.hover(null);
    if (!made && row !== null) pointing.open(row);
    else if (made || box) brush(made);
  };
  const shown = dragged ?? box;
  const percent = (share: number) => `${100 * Math.max(0, Math.min(1, share))}%`;
  const rings = pointing.ringed.flatMap((row) => {
    const point = row === null ? undefined : points[lane.rows.indexOf(row)];
    return point ? dot(point) : [];
  });
  return (
    <div
      class="dots"
      data-lane={lane.name}
      data-sparse={points.length < 120 || undefined}
      onPointerDown={(event) => {
        if (event.button) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        pressed.current = event;
      }}
      onPointerMove={(event) =>
        pressed.current ? setDragged(swept(event)) : pointing.hover(nearest(event))
      }
      onPointerUp={release}
      onPointerCancel={forget}
      onPointerLeave={() => pointing.hover(null)}
    >
      {children}
      {shown && (
        <div
          class="brush"
          style={{
            left: percent(shown.x[0]),
            right: percent(1 - shown.x[1]),
            top: percent(shown.y[0]),
            bottom: percent(1 - shown.y[1]),
          }}
        />
      )}
      <svg viewBox="0 0 1000 1000" preserveAspectRatio="none" aria-hidden="true">
        {drawn.map(([tone, d]) => (
          <path key={tone} d={d} data-tone={tone} style={`--tone:${Number(tone) || 0}`} />
        ))}
        <path class="ring" d={rings.join("")} />
        <path class="ring inner" d={rings.join("")} />
      </svg>
    </div>
  );
}
