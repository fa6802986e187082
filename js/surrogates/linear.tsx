/** The weights as signed bars, each with its interval and a box that hides its feature. */

import { Thumbnail } from "../modalities";
import { Name } from "../name";
import type { Weight } from "../payloads";
import { count, signed } from "../readable";
import { describe, faint, type Scene, tint } from "../scene";

export function Linear({ scene }: { scene: Scene }) {
  const { result, shown, instance } = scene;
  // Zero sits where the bars need it, but each side keeps room for its heading.
  const reach = (sign: number) =>
    Math.max(
      0.45 * scene.largest,
      ...result.weights.map((w) => sign * w.weight + Math.min(w.margin, scene.largest / 2)),
    ) || 1;
  const [left, right] = [reach(-1), reach(1)];
  const place = (value: number) =>
    Math.max(0, Math.min(100, (100 * (value + left)) / (left + right)));
  const [against, towards] = result.kind === "value" ? ["lowers", "raises"] : ["against", "for"];
  const unseen = result.weights.length - shown.size;
  const budget = scene.kernel.get("_settings").num_features;
  const room = budget === "auto" ? 0 : Math.min(budget ?? Infinity, instance.features.length);
  const spare = result.weights.length > 0 && result.weights.length < room;
  return (
    <div class="pane weights" style={`--zero:${place(0) / 100}`}>
      <div class="caption row" aria-hidden="true">
        <span>Weights</span>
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
        {[...shown.values()].map((entry) => (
          <Bar key={entry.feature} scene={scene} entry={entry} place={place} />
        ))}
      </ul>
      {spare && <p class="aside">No other {instance.noun} has a clear effect.</p>}
      {unseen > 0 && <p class="aside">{count(unseen, "smaller weight")} not shown.</p>}
      <p class="aside">
        {result.weights.length
          ? `A weight is a ${instance.noun}'s average effect over many nearby inputs, so one change can move the model by more or less.`
          : `No ${instance.noun} has a weight.`}
        {result.weights.length > 0 && !result.exact && " Lines show 95% intervals."}
      </p>
    </div>
  );
}

interface BarProps {
  scene: Scene;
  entry: Weight;
  place(value: number): number;
}

function Bar({ scene, entry, place }: BarProps) {
  const { feature, weight, margin } = entry;
  const span = (from: number, to: number) => `left:${place(from)}%;right:${100 - place(to)}%`;
  const figure = (value: number) => signed(value, scene.largest);
  const interval = scene.result.exact
    ? "exact"
    : `95% interval ${figure(weight - margin)} to ${figure(weight + margin)}`;
  return (
    <li {...tint(scene, feature)} data-faint={faint(scene, entry) || undefined}>
      <label class="row">
        <span class="feature">
          <input
            type="checkbox"
            aria-label={`${describe(scene, feature)}, ${interval}`}
            checked={!scene.hidden.has(feature)}
            onChange={(event) => scene.setHidden(feature, !event.currentTarget.checked)}
          />
          <Thumbnail scene={scene} feature={feature} />
          <Name text={scene.instance.labels[feature] ?? ""} />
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
