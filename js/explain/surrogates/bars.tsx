/** Weights as signed bars, each with its interval and a box that hides its features. */

import type { ComponentChildren } from "preact";
import { KINDS } from "../../shared/kinds";
import { memo } from "../../shared/memo";
import { Name } from "../../shared/name";
import { count, signed } from "../../shared/readable";
import { Thumbnail } from "../modalities";
import type { Term } from "../payloads";
import { counts, describeTerm, faint, type Scene, side } from "../scene";

interface Props {
  scene: Scene;
  terms: Term[];
  title: string;
  children: ComponentChildren;
}

export function Bars({ scene, terms, title, children }: Props) {
  const { result, instance } = scene;
  // Zero sits where the bars need it, but each side keeps room for its heading.
  const reach = (sign: number) =>
    Math.max(
      0.45 * scene.largest,
      ...terms.map((term) => sign * term.weight + Math.min(term.margin, scene.largest / 2)),
    ) || 1;
  const [left, right] = [reach(-1), reach(1)];
  const place = (value: number) =>
    Math.max(0, Math.min(100, (100 * (value + left)) / (left + right)));
  const [against, towards] = KINDS[result.kind].sides;
  const drawn = terms.filter(({ weight }) => Math.abs(weight) >= scene.least);
  const unseen = terms.length - drawn.length;
  const budget = scene.kernel.get("_settings").num_features;
  const room = budget === "auto" ? 0 : Math.min(budget ?? Infinity, instance.features.length);
  const spare = result.family === "linear" && terms.length > 0 && terms.length < room;
  return (
    <div class="pane weights" style={`--zero:${place(0) / 100}`}>
      <div class="caption row" aria-hidden="true">
        <span>{title}</span>
        <span class="sides">
          <span data-side="against">◂ {against}</span>
          <span data-side="for">
            <span>
              {towards} <bdi>{result.name}</bdi>
            </span>
            ▸
          </span>
        </span>
      </div>
      <ul aria-label="Weights">
        {drawn.map((term) => (
          <SteadyBar key={term.features.join()} scene={scene} term={term} place={place} />
        ))}
      </ul>
      {spare && <p class="aside">No other {instance.noun} has a clear effect.</p>}
      {unseen > 0 && <p class="aside">{count(unseen, "smaller weight")} not shown.</p>}
      {children}
    </div>
  );
}

/** A feature's label, over what the instance has to add, such as a row's own value. */
export function Label({
  scene,
  feature,
  brief,
}: {
  scene: Scene;
  feature: number;
  brief?: boolean;
}) {
  const { labels, details } = scene.instance;
  return <Detailed text={labels[feature] ?? ""} detail={brief ? "" : details[feature]} />;
}

export function Detailed({ text, detail }: { text: string; detail: string | undefined }) {
  return (
    <span class="detailed">
      <Name text={text} />
      {detail && <small dir="auto">{detail}</small>}
    </span>
  );
}

const Members = memo(
  ({ scene, features }: { scene: Scene; features: number[] }) => (
    <span class="members">
      {features.map((feature, second) => (
        <span key={feature} class="feature">
          {second > 0 && <span class="and">&</span>}
          <Thumbnail scene={scene} feature={feature} />
          <Label scene={scene} feature={feature} brief={features.length > 1} />
        </span>
      ))}
    </span>
  ),
  ({ scene, features }) => [scene.instance, features.join()],
);

interface BarProps {
  scene: Scene;
  term: Term;
  place(value: number): number;
  /** Where the bar starts, if not at the chart's zero. */
  from?: number;
}

const SteadyBar = memo(Bar, ({ scene, term }) => [
  scene.result,
  scene.instance,
  kept(scene, term),
  counts(scene, term),
]);

function kept(scene: Scene, { features }: Term) {
  return !features.some((feature) => scene.hidden.has(feature));
}

export function Bar({ scene, term, place, from }: BarProps) {
  const { features, weight, margin } = term;
  const at = (value: number) => place((from ?? 0) + value);
  const span = (low: number, high: number) => `left:${at(low)}%;right:${100 - at(high)}%`;
  const figure = (value: number) => signed(value, scene.largest);
  const interval = scene.result.exact
    ? "exact"
    : `95% interval ${figure(weight - margin)} to ${figure(weight + margin)}`;
  return (
    <li
      data-index={features.join(" ")}
      data-side={side(weight)}
      style={from === undefined ? from : `--zero:${at(0) / 100}`}
      data-faint={faint(scene, term) || !counts(scene, term) || undefined}
    >
      <label class="row">
        <span class="feature">
          <input
            type="checkbox"
            aria-label={`${describeTerm(scene, term)}, ${interval}`}
            checked={kept(scene, term)}
            onChange={({ currentTarget: { checked } }) => {
              for (const feature of features) scene.setHidden(feature, !checked);
            }}
          />
          <Members scene={scene} features={features} />
        </span>
        <span class="track" title={interval}>
          <span class="bar" style={span(Math.min(weight, 0), Math.max(weight, 0))} />
          {margin > scene.largest / 500 && (
            <span class="interval" style={span(weight - margin, weight + margin)} />
          )}
        </span>
        <span class="figure">{figure(weight)}</span>
      </label>
    </li>
  );
}
