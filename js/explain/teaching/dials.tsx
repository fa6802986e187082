/** Weights that a student sets by hand. They are scored in the browser, and never sent to Python. */

import { Name } from "../../shared/name";
import { signed } from "../../shared/readable";
import { Range } from "../../shared/slider";
import { Thumbnail } from "../modalities";
import type { Workings } from "../payloads";
import { type Scene, side } from "../scene";

const dot = (a: number[], b: number[]) => a.reduce((sum, one, i) => sum + one * (b[i] ?? 0), 0);

/** The weighted R² over every sample and the output at each point, given the best intercept. */
export function score({ moments, points }: Workings, weights: number[]) {
  const miss = [1, ...weights.map((weight) => -weight)];
  const pulls = moments.covariances.map((row) => dot(row, miss));
  const intercept = dot(miss, moments.means);
  return {
    fidelity: 1 - dot(miss, pulls) / (moments.variance || 1),
    outputs: points.map(({ on, rest }) =>
      weights.reduce((sum, weight, dial) => sum + weight * ((on >> dial) & 1), intercept + rest),
    ),
  };
}

interface Props {
  scene: Scene;
  workings: Workings;
  weights: number[];
  revealed: boolean;
  onMove(feature: number, weight: number): void;
  onReveal(revealed: boolean): void;
}

export function Dials({ scene, workings, weights, revealed, onMove, onReveal }: Props) {
  const solution = workings.dials.map(({ weight }) => weight);
  // A round reach, since one that followed the largest weight would give its size away.
  const least = 1.1 * Math.abs(solution[0] ?? 1);
  const power = 10 ** Math.floor(Math.log10(least));
  const reach = Number(((least > 3 * power ? 10 : 3) * power).toPrecision(1));
  const [largest, step] = [
    reach / 2,
    Number((power / (least > 3 * power ? 10 : 20)).toPrecision(1)),
  ];
  const fit = (name: string, of: number[], id: string) => {
    const { fidelity } = score(workings, of);
    return (
      <span>
        {name} R²{" "}
        <strong data-testid={id} data-value={fidelity}>
          {(Math.abs(fidelity) < 0.005 ? 0 : fidelity).toFixed(2)}
        </strong>
      </span>
    );
  };
  // In the instance's order, since the solution's would give it away.
  const dials = workings.dials
    .map((dial, place) => ({ ...dial, mine: weights[place] ?? 0 }))
    .sort((a, b) => a.feature - b.feature);
  return (
    <div class="dials">
      <p>
        <output>
          {fit("Your", weights, "own-fit")} {revealed && fit("LIME's", solution, "lime-fit")}
        </output>
        <button type="button" class="primary" onClick={() => onReveal(!revealed)}>
          {revealed ? "Start again" : "Reveal LIME's"}
        </button>
      </p>
      {dials.map(({ feature, weight, mine }) => (
        <div key={feature} data-index={feature} data-side={side(mine)}>
          <span class="feature">
            <Thumbnail scene={scene} feature={feature} />
            <Name text={scene.instance.labels[feature] ?? ""} />
          </span>
          <span style={`--mine:${mine / reach};--lime:${revealed ? weight / reach : 0}`}>
            {revealed && <i />}
            <Range
              label={`Weight of ${scene.instance.labels[feature]}`}
              value={mine}
              text={signed(mine, largest)}
              min={-reach}
              max={reach}
              step={step}
              onInput={(value) => onMove(feature, value)}
            />
          </span>
          <span class="figure">{signed(mine, largest)}</span>
          {revealed && (
            <b class="figure" title="LIME's weight">
              {signed(weight, largest)}
            </b>
          )}
        </div>
      ))}
    </div>
  );
}
