/** The menus, sliders and buttons. */

import { number } from "../shared/readable";
import type { Kernel } from "./kernel";
import { type Find, write } from "./markup";
import { reading, shareOf, valueAt } from "./plot";

const WIDTHS = [0.05, 0.07, 0.1, 0.15, 0.2, 0.25, 0.35, 0.5, 0.7, 1, 1.5, 2];
const COUNTS = [10, 20, 50, 100, 200, 500, 1000, 2000];

const stop = (stops: number[], value: number) => stops.filter((other) => other < value).length;

function slider(row: Element, onInput: (share: number, position: number) => void) {
  const [label, input, figure] = [...row.children] as [Element, HTMLInputElement, Element];
  const most = Number(input.max);
  input.oninput = () => onInput(input.valueAsNumber / most, input.valueAsNumber);
  return (position: number, text: string, name = label.textContent ?? "") => {
    input.value = `${position}`;
    input.style.setProperty("--filled", `${(100 * input.valueAsNumber) / most}%`);
    input.setAttribute("aria-valuetext", text);
    write(label, name);
    write(figure, text);
  };
}

function menu(select: HTMLSelectElement, onChange: (index: number) => void) {
  let listed: string[] = [];
  select.onchange = () => onChange(select.selectedIndex);
  return (names: string[], chosen: number) => {
    if (names !== listed) select.replaceChildren(...names.map((name) => new Option(name)));
    listed = names;
    select.selectedIndex = chosen;
    select.disabled = names.length < 2;
  };
}

export function controls(find: Find, kernel: Kernel): () => void {
  const surface = menu(find(".surface"), (i) =>
    kernel.send({ surface: kernel.backdrop.surfaces[i] }),
  );
  const target = menu(find(".target"), (i) => kernel.send({ target: i }));
  const width = slider(find(".width"), (_, i) => kernel.send({ kernel_width: WIDTHS[i] }));
  const count = slider(find(".count"), (_, i) => kernel.send({ num_samples: COUNTS[i] }));
  const places = ([0, 1] as const).map((i) => {
    const show = slider(find(`.x${i}`), (share) => {
      const [value, [x, y]] = [valueAt(kernel.backdrop.axes[i], share), kernel.settings.x];
      kernel.send({ x: i ? [x, value] : [value, y] });
    });
    return () => {
      const [axis, value] = [kernel.backdrop.axes[i], kernel.settings.x[i]];
      show(shareOf(axis, value) * (i ? 200 : 300), reading(axis, value), axis.name);
    };
  });
  const compare = find<HTMLInputElement>(".compare input");
  compare.onchange = () => kernel.send({ show_global: compare.checked });
  find(".again").onclick = () => kernel.send({ seed: kernel.settings.seed + 1 });

  return () => {
    const { backdrop, settings } = kernel;
    surface(backdrop.surfaces, backdrop.surfaces.indexOf(settings.surface));
    find(".surface").hidden = backdrop.surfaces.length < 2;
    target(backdrop.classes, settings.target);
    width(stop(WIDTHS, settings.kernel_width), number(settings.kernel_width));
    count(stop(COUNTS, settings.num_samples), number(settings.num_samples));
    for (const show of places) show();
    compare.checked = settings.show_global;
  };
}
