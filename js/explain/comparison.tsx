/** Several models side by side: their answers in the header, and their weights on one scale. */

import { KINDS } from "../shared/kinds";
import { Name } from "../shared/name";
import { signed } from "../shared/readable";
import { Figures, Quality } from "./figures";
import { Thumbnail } from "./modalities";
import type { Rival, Rivals } from "./payloads";
import { type Scene, side } from "./scene";
import { Label } from "./surrogates/bars";

interface Props {
  scene: Scene;
  rivals: Rivals;
}

const STATES = { running: "refining…", stopped: "stopped", failed: "failed", done: "" };

export function Contenders({
  scene: { kernel, veiled, live },
  rivals,
  edited,
}: Props & { edited: boolean }) {
  const focus = kernel.latest("focus", rivals.focus);
  const { states } = kernel.get("_status");
  return (
    <ul class="contenders" aria-label="Models">
      {rivals.models.map(({ name, answer, fit }, place) => (
        <li key={place} data-model={name}>
          <button
            type="button"
            title="Show this model's weights, notes and suggestions on the instance"
            aria-pressed={place === focus}
            disabled={!fit}
            onClick={() => kernel.send("focus", place)}
          >
            <Name text={name} />
          </button>
          {fit ? <Figures answer={answer} fit={fit} edited={edited} covered={veiled} /> : <p />}
          {fit && states[place] === "done" ? (
            <Quality fit={fit} empty={!fit.weights.some(Boolean)} />
          ) : (
            <span class="quiet quality">
              {live ? STATES[states[place] ?? "done"] : "unfinished"}
            </span>
          )}
        </li>
      ))}
    </ul>
  );
}

export function Comparison({ scene, rivals }: Props) {
  const { kernel, instance, result } = scene;
  const least = kernel.latest("min_weight", kernel.get("_settings").min_weight);
  const weights = rivals.models.flatMap(({ fit }) => fit?.weights ?? []);
  const [left, right] = [Math.max(0, -Math.min(...weights)), Math.max(0, ...weights)];
  const largest = Math.max(left, right);
  const place = (value: number) =>
    Math.max(
      0,
      Math.min(100, (100 * (value + left + largest / 12)) / (left + right + largest / 6)),
    );
  const rows = rivals.features
    .map((feature, row) => ({ feature, row }))
    .filter(({ row }) =>
      rivals.models.some(({ fit }) => Math.abs(fit?.weights[row] ?? 0) >= least),
    );
  const figure = ({ fit }: Rival, row: number) =>
    fit?.weights[row] ? signed(fit.weights[row], largest) : "–";
  const [against, towards] = KINDS[result.kind].sides;
  const mixed = new Set(rivals.models.flatMap(({ fit }) => fit?.kind ?? [])).size > 1;
  return (
    <div
      class="pane weights compared"
      style={`--models:${rivals.models.length};--zero:${place(0) / 100 || 0}`}
    >
      <div class="caption row" aria-hidden="true">
        <span>Weights</span>
        {rivals.models.map(({ name }, column) => (
          <Name key={column} text={name} />
        ))}
      </div>
      <ul aria-label="Weights by model">
        {rows.map(({ feature, row }) => {
          const label = instance.labels[feature] ?? "";
          const disputed = rivals.disputed.includes(feature);
          const spoken = rivals.models.map((model) => `${model.name} ${figure(model, row)}`);
          return (
            <li key={feature} data-index={feature} data-disputed={disputed || undefined}>
              <label class="row">
                <span class="feature">
                  <input
                    type="checkbox"
                    aria-label={`${label}: ${spoken.join(", ")}${disputed ? ". They disagree" : ""}`}
                    checked={!scene.hidden.has(feature)}
                    onChange={(event) => scene.setHidden(feature, !event.currentTarget.checked)}
                  />
                  <Thumbnail scene={scene} feature={feature} />
                  <Label scene={scene} feature={feature} />
                  {disputed && <b class="dispute">differ</b>}
                </span>
                {rivals.models.map((model, column) => {
                  const weight = model.fit?.weights[row] ?? 0;
                  const margin = model.fit?.margins[row] ?? 0;
                  const span = (from: number, to: number) =>
                    `left:${place(from)}%;right:${100 - place(to)}%`;
                  const pale = model.fit?.doubtful || margin > Math.abs(weight);
                  return (
                    <span
                      key={column}
                      class="cell"
                      data-side={side(weight)}
                      data-faint={pale || scene.hidden.has(feature) || undefined}
                    >
                      <span class="track">
                        {weight !== 0 && (
                          <span
                            class="bar"
                            style={span(Math.min(weight, 0), Math.max(weight, 0))}
                          />
                        )}
                        {margin > largest / 500 && (
                          <span class="interval" style={span(weight - margin, weight + margin)} />
                        )}
                      </span>
                      <span class="figure">{figure(model, row)}</span>
                    </span>
                  );
                })}
              </label>
            </li>
          );
        })}
      </ul>
      <p class="aside legend">
        <b data-side="for">
          ▸ {towards} <bdi>{result.name}</bdi>
        </b>
        , <b data-side="against">◂ {against}</b>.{" "}
        {result.waterfall
          ? "These are Shapley values, each from its model's own average."
          : "A weight is an average effect over nearby inputs."}
        {rivals.disputed.length > 0 && " The marks show where the models disagree most."}
        {mixed && " Their outputs are of different kinds, so compare signs and order, not sizes."}
      </p>
    </div>
  );
}
