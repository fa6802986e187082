/** How it works: this very explanation, one step at a time. */

import { useState } from "preact/hooks";
import { output } from "../../shared/kinds";
import { number } from "../../shared/readable";
import { METHODS, MethodSwitch } from "../methods";
import { Thumbnail } from "../modalities";
import type { Workings } from "../payloads";
import type { Scene } from "../scene";
import { Dials, score } from "./dials";
import { Equation } from "./equation";
import { type Axis, Plot } from "./plot";
import { Samples } from "./samples";
import { story } from "./story";
import { BY_HAND, FEATURES, FIT, PROXIMITY, SAMPLES } from "./turn";

const MOST_BITS = 60;

export interface Props {
  scene: Scene;
  workings: Workings;
}

export function HowItWorks({ scene, workings }: Props) {
  const { turn, kernel } = scene;
  const steps = story(scene, workings);
  const step = Math.min(turn.step, steps.length - 1);
  const { terms = "", text = "" } = steps[step] ?? {};
  const subject = `${scene.instance.revision} ${scene.result.target} ${scene.result.method}`;
  return (
    <section class="workings" aria-label="How it works">
      <Equation scene={scene} lit={terms} />
      <nav aria-label="Steps">
        {steps.map(({ title }, place) => (
          <button
            key={title}
            type="button"
            aria-current={place === step ? "step" : undefined}
            onClick={({ currentTarget }) => {
              // What covers the weights takes their room, so that nothing moves under the pointer.
              const panes = currentTarget.closest(".card")?.querySelector<HTMLElement>(".panes");
              panes?.style.setProperty("--room", `${panes.offsetHeight}px`);
              turn.step = place;
              kernel.onChange();
            }}
          >
            {place + 1}. {title}
          </button>
        ))}
      </nav>
      <p aria-live="polite">{text}</p>
      {step === FEATURES && <Mask scene={scene} />}
      {step === PROXIMITY && (
        <MethodSwitch scene={scene} width={scene.kernel.latest("kernel_width", workings.width)} />
      )}
      <Evidence key={subject} scene={scene} workings={workings} step={step} />
    </section>
  );
}

/** The instance as now edited, in ones and zeros. */
function Mask({ scene }: { scene: Scene }) {
  const { labels } = scene.instance;
  return (
    <fieldset class="mask" aria-label="The mask">
      {labels.slice(0, MOST_BITS).map((label, feature) => (
        <button
          key={feature}
          type="button"
          data-index={feature}
          aria-pressed={scene.off.has(feature)}
          onClick={() => scene.setHidden(feature, !scene.hidden.has(feature))}
        >
          <Thumbnail scene={scene} feature={feature} />
          <bdi>{label}</bdi> <b>{scene.off.has(feature) ? 0 : 1}</b>
        </button>
      ))}
      {labels.length > MOST_BITS && `and ${number(labels.length - MOST_BITS)} more`}
    </fieldset>
  );
}

function Evidence({ scene, workings, step }: Props & { step: number }) {
  const { kernel, instance, result } = scene;
  const { points, examples, dials } = workings;
  const [clicked, setClicked] = useState(0);
  const attempt = scene.turn.attempt(kernel);
  if (step === FEATURES) return null;

  const all = instance.features.length;
  const width = kernel.latest("kernel_width", workings.width);
  const proximity = (hidden: number) => METHODS[result.method].proximity(hidden, all, width);
  const weights = dials.map(({ feature }) => attempt.weights[feature] ?? 0);
  const counts = points.map(({ hidden }) => hidden);
  const near = counts.map(proximity);
  const answers = points.map((point) => point.output);
  const expected = points.map((point) => point.expected);
  const write = (value = 0) => output(Math.abs(value) < 1e-12 ? 0 : value, result.kind);
  const reached = step < FIT ? answers : [...answers, ...expected];
  const span = [Math.min(...reached), Math.max(...reached)];
  // A line can expect 109%, which would read oddly on the model's axis.
  const marks = [Math.min(...answers), Math.max(...answers)];

  const model: Axis = { title: "the model's answer", values: answers, span, marks, write };
  const far = { title: `${instance.noun}s hidden`, values: counts, span: [0, all], write: number };
  const x = step < FIT ? far : model;
  const y =
    step === SAMPLES
      ? model
      : step === PROXIMITY
        ? {
            title: "proximity",
            values: near,
            span: [0, 1],
            write: (value: number) => (edge && value ? "∞" : number(value)),
          }
        : step === FIT
          ? { ...model, title: "the explanation expects", values: expected }
          : { ...model, title: "your weights expect", values: score(workings, weights).outputs };
  // Shapley's ends are not on its curve.
  const edge = result.waterfall ? 1 : 0;
  const curve = Array.from({ length: 81 }, (_, i) => edge + ((all - 2 * edge) * i) / 80).map(
    (hidden) => [hidden, proximity(hidden)],
  );
  const guide = step === SAMPLES ? [] : step === PROXIMITY ? curve : span.map((end) => [end, end]);
  const choice = {
    // Any other change to the instance ends the choice.
    chosen: kernel.latest("sample", scene.off.size === counts[clicked] ? clicked : null),
    onChoose(point: number) {
      setClicked(point);
      kernel.send("sample", point);
    },
  };
  const columns: [string, (point: number) => string][] = [
    ["hidden", (point) => `${counts[point]}`],
    ["model", (point) => write(answers[point])],
    step === FIT
      ? ["expected", (point) => write(expected[point])]
      : ["proximity", (point) => (edge && near[point] === 1 ? "∞" : (near[point] ?? 0).toFixed(2))],
  ];
  const sizes = step === SAMPLES ? near.map(() => 0.3) : near;
  return (
    <div class="evidence">
      <Plot {...{ x, y, sizes, guide }} {...choice} />
      {step === BY_HAND ? (
        dials.length > 0 && (
          <Dials
            {...{ scene, workings, weights }}
            revealed={attempt.revealed}
            onMove={(feature, weight) => {
              attempt.weights[feature] = weight;
              kernel.onChange();
            }}
            onReveal={(revealed) => {
              Object.assign(attempt, { revealed }, revealed || { weights: {} });
              kernel.onChange();
            }}
          />
        )
      ) : (
        <Samples {...{ scene, examples }} columns={columns.slice(0, step + 1)} {...choice} />
      )}
    </div>
  );
}
