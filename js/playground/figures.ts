/** The model's answer, the weights and the fit, in words and bars. */

import { output } from "../shared/kinds";
import { fit, number, signed } from "../shared/readable";
import type { Kernel } from "./kernel";
import { type Find, write } from "./markup";

const DISCONNECTED = "Disconnected. The kernel has restarted or shut down. Run the cell again.";
const OUT_OF_SIGHT = "The global line is out of sight: it gives the whole picture one colour.";

const score = (value: number) => (value < -0.005 ? "below 0" : Math.abs(value).toFixed(2));

export function figures(find: Find, kernel: Kernel) {
  const { backdrop, result, settings, status } = kernel;
  const { kind, span } = backdrop;
  const answers = { model: result.prediction, surrogate: result.expected };
  for (const [name, value] of Object.entries(answers)) {
    const figure = find(`[data-testid="${name}-output"]`);
    figure.dataset.value = `${value}`;
    write(figure, output(value, kind));
  }

  const [fidelity] = result.scores.local;
  find(".quality b").dataset.fit = fit(fidelity);
  write(find(".quality b"), result.flat ? "Nothing to fit" : `${fit(fidelity)} fit`);
  write(find(".quality span"), result.flat ? "" : `(R² ${score(fidelity)})`);
  for (const [name, values] of Object.entries(result.scores)) {
    values.forEach((value, i) => {
      write(find(`tr.${name} td:nth-of-type(${i + 1})`), result.flat && !i ? "–" : score(value));
    });
  }
  find("tr.global").hidden = !settings.show_global;

  const long = backdrop.axes.some(({ name }) => name.length > 6);
  find(".side").classList.toggle("long", long);
  // The scale holds still during a drag, so that the bars can be seen to grow and shrink.
  const longest = Math.max(span / 6, ...result.weights.map(Math.abs)) || 1;
  backdrop.axes.forEach(({ name, step }, i) => {
    const weight = result.weights[i] ?? 0;
    write(find(`.w${i} .move`), `${name} + ${number(step, 2)}`);
    write(find(`.w${i} b`), signed(weight, longest));
    find(`.w${i}`).dataset.side = weight < 0 ? "against" : "for";
    find(`.w${i} i`).style.width = `${(50 * Math.abs(weight)) / longest}%`;
  });

  const level = output(backdrop.level, kind);
  const rule = backdrop.rule ? ` (${backdrop.rule})` : "";
  const colours = backdrop.contested
    ? `Blue is where the model predicts “${backdrop.classes[backdrop.target]}”${rule}.`
    : `Blue is above ${level}, and orange below.`;
  const key = `${colours} The dashed line is where the local fit gives ${level}.`;
  write(find(".key"), `${key} Nearer samples are larger, and count for more.`);
  const lost = settings.show_global && !backdrop.global;
  write(find(".note"), [result.note, lost ? OUT_OF_SIGHT : ""].join(" ").trim());
  write(find(".error"), kernel.disconnected ? DISCONNECTED : (status.error ?? ""));
}
