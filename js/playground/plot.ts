/** The picture: the surface, the samples, the two lines and the instance that is dragged. */

import { number } from "../shared/readable";
import type { Kernel } from "./kernel";
import { type Find, write } from "./markup";
import type { Axis, Backdrop, Ends, Pair, Result } from "./payloads";

const UNIT = 200;
const ARROWS: Record<string, Pair> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

export const shareOf = ({ low, high }: Axis, value: number) => (value - low) / (high - low);
export const valueAt = ({ low, high }: Axis, share: number) =>
  low + (high - low) * Math.max(0, Math.min(share, 1));

/** A value with enough digits to tell it from one a step away. */
export function reading({ step }: Axis, value: number): string {
  const places = Math.max(0, Math.min(20, -Math.floor(Math.log10(step / 5))));
  return number(Number(value.toFixed(places)), 12).replace("-", "−");
}

const place = (x: number, y: number) => `${300 + UNIT * x} ${200 - UNIT * y}`;
const path = (ends: Ends) => (ends ? `M${place(...ends[0])}L${place(...ends[1])}` : "");

/** The classes differ in shape too, since a projector washes colours out. */
function marks(samples: Result["samples"]): string {
  const scale = Math.min(1.25, (200 / samples.length) ** 0.3);
  return samples
    .map(([x, y, proximity, blue]) => {
      const r = scale * (2 + 5 * Math.sqrt(proximity));
      const at = `transform="translate(${place(x, y)})" opacity="${0.6 + 0.4 * proximity}"`;
      const d = 1.25 * r;
      return blue
        ? `<circle ${at} r="${r}"/>`
        : `<path ${at} d="M${-d} 0L0 ${d}L${d} 0L0 ${-d}Z"/>`;
    })
    .join("");
}

export function plot(find: Find, kernel: Kernel): () => void {
  const [area, handle] = [find(".plot"), find(".instance")];
  const drag = ({ clientX, clientY }: PointerEvent) => {
    const { left, bottom, width, height } = area.getBoundingClientRect();
    const [across, up] = kernel.backdrop.axes;
    const x = valueAt(across, (clientX - left) / width);
    kernel.send({ x: [x, valueAt(up, (bottom - clientY) / height)] });
  };
  area.onpointerdown = (event) => {
    if (event.button) return;
    event.preventDefault();
    area.setPointerCapture(event.pointerId);
    handle.focus({ preventScroll: true });
    drag(event);
  };
  area.onpointermove = (event) => area.hasPointerCapture(event.pointerId) && drag(event);
  handle.onkeydown = (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    event.stopPropagation();
    const moved = (i: 0 | 1) => {
      const axis = kernel.backdrop.axes[i];
      const step = arrow[i] * axis.step * (event.shiftKey ? 2.5 : 0.5);
      return valueAt(axis, shareOf(axis, kernel.settings.x[i] + step));
    };
    kernel.send({ x: [moved(0), moved(1)] });
  };

  let drawn: { backdrop?: Backdrop; result?: Result } = {};
  return () => {
    const { backdrop, result, settings } = kernel;
    if (backdrop !== drawn.backdrop) {
      find("image").setAttribute("href", backdrop.image);
      backdrop.axes.forEach((axis, i) => {
        const [low, high] = [reading(axis, axis.low), reading(axis, axis.high)];
        const parts = find(i ? ".up" : ".across").children;
        for (const [k, text] of [low, axis.name, high].entries()) write(parts[k] as Element, text);
      });
    }
    if (result !== drawn.result) find(".samples").innerHTML = marks(result.samples);
    drawn = { backdrop, result };
    find("path.global").setAttribute("d", path(settings.show_global ? backdrop.global : null));
    for (const name of ["path.halo", "path.local"]) find(name).setAttribute("d", path(result.line));
    const x = shareOf(backdrop.axes[0], settings.x[0]);
    const y = 1 - shareOf(backdrop.axes[1], settings.x[1]);
    Object.assign(handle.style, { left: `${100 * x}%`, top: `${100 * y}%` });
    const ring = { cx: 600 * x, cy: 400 * y, r: UNIT * settings.kernel_width };
    for (const [name, value] of Object.entries(ring)) find(".reach").setAttribute(name, `${value}`);
  };
}
