/** Shapley values as steps from the average output to this prediction. */

import { output } from "../../shared/kinds";
import { count, signed } from "../../shared/readable";
import type { Result } from "../payloads";
import { type Scene, side } from "../scene";
import { Bar } from "./bars";

interface Props {
  scene: Scene;
  waterfall: NonNullable<Result["waterfall"]>;
}

export function Waterfall({ scene, waterfall: { references, unlisted } }: Props) {
  const { intercept, prediction, weights, kind, exact } = scene.result;
  const { noun } = scene.instance;
  let end = intercept;
  const steps = [...scene.shown.values()].map(({ feature, ...rest }) => {
    end += rest.weight;
    return { term: { features: [feature], ...rest }, from: end - rest.weight };
  });
  const others = weights.length + unlisted.length - steps.length;
  const reached = [intercept, prediction].concat(
    steps.flatMap(({ term, from }) => [-1, 1].map((way) => from + term.weight + way * term.margin)),
  );
  const [low, high] = [Math.min(...reached), Math.max(...reached)];
  const place = (value: number) => (100 * (value - low)) / (high - low || 1);
  const row = (text: string, from: number, to: number, figure: string) => (
    <li class="row" data-side={side(to - from)} style={`--zero:${place(from) / 100}`}>
      {text}
      <span class="track">
        <span
          class="bar"
          style={`left:${place(Math.min(from, to))}%;width:${Math.abs(place(to) - place(from))}%`}
        />
      </span>
      <span class="figure">{figure}</span>
    </li>
  );
  const start = references > 1 ? `Average of ${references} rows` : "All hidden";
  return (
    <div class="pane weights waterfall">
      <p class="caption">Shapley values</p>
      <ul aria-label="Shapley values">
        {row(start, intercept, intercept, output(intercept, kind))}
        {steps.map((step) => (
          <Bar key={step.term.features[0]} scene={scene} place={place} {...step} />
        ))}
        {others > 0 &&
          row(
            count(others, `other ${noun}`),
            end,
            prediction,
            signed(prediction - end, scene.largest),
          )}
        {row("This prediction", prediction, prediction, output(prediction, kind))}
      </ul>
      <p class="aside">
        A step is what a {noun} adds, averaged over every order of bringing them back.
        {!exact && " Lines show 95% intervals."}
      </p>
    </div>
  );
}
