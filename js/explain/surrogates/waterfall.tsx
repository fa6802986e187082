/** Shapley values as steps from the average output to this prediction. */

import { KINDS } from "../../shared/kinds";
import { count, signed } from "../../shared/readable";
import type { Result } from "../payloads";
import { type Scene, side } from "../scene";
import { Bar, Detailed } from "./bars";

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
  const figure = (value: number) => signed(value, scene.largest || Math.abs(prediction));
  const row = (text: string, from: number, to: number, detail?: string) => (
    <li class="row" data-side={side(to - from)} style={`--zero:${place(from) / 100}`}>
      <Detailed text={text} detail={detail} />
      <span class="track">
        <span
          class="bar"
          style={`left:${place(Math.min(from, to))}%;width:${Math.abs(place(to) - place(from))}%`}
        />
      </span>
      <span class="figure">{from === to ? figure(to).replace(/^\+/, "") : figure(to - from)}</span>
    </li>
  );
  const [against, towards] = KINDS[kind].sides;
  return (
    <div class="pane weights waterfall">
      <div class="caption legend" aria-hidden="true">
        <span>Shapley values</span>
        <span>
          <span data-side="against">◂ {against}</span>&emsp;
          <span data-side="for">
            {towards} <bdi>{scene.result.name}</bdi> ▸
          </span>
        </span>
      </div>
      <ul aria-label="Shapley values">
        {references > 1
          ? row(`Average of ${references} rows`, intercept, intercept, `every ${noun} hidden`)
          : row("All hidden", intercept, intercept)}
        {steps.map((step) => (
          <Bar key={step.term.features[0]} scene={scene} place={place} {...step} />
        ))}
        {others > 0 && row(count(others, `other ${noun}`), end, prediction)}
        {row("This prediction", prediction, prediction)}
      </ul>
      <p class="aside">
        A step is what one {noun} adds, averaged over every order of bringing them back.
        {!exact && " Lines show 95% intervals."}
      </p>
    </div>
  );
}
