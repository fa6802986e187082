/** The model's answer, the weights and the fit, in words and bars. */

import { KINDS, output } from "../shared/kinds";
import { Name } from "../shared/name";
import { fit, number, signed } from "../shared/readable";
import type { Props } from "./kernel";

const score = (value: number) => (value < -0.005 ? "below 0" : Math.abs(value).toFixed(2));

export function Answer({ kernel }: Props) {
  const { kind } = kernel.get("_backdrop");
  const { prediction, expected, scores, flat } = kernel.get("_result");
  const [fidelity] = scores.local;
  return (
    <>
      <p class="figures" aria-live="polite" aria-atomic="true">
        <strong data-testid="model-output" data-value={prediction} title="The model's answer">
          {output(prediction, kind)}
        </strong>{" "}
        <span class="quiet">
          local line expects{" "}
          <span data-testid="surrogate-output" data-value={expected}>
            {output(expected, kind)}
          </span>
        </span>
      </p>
      <p class="quality quiet">
        <b data-fit={fit(fidelity)}>{flat ? "Nothing to fit" : `${fit(fidelity)} fit`}</b>{" "}
        {!flat && `(R² ${score(fidelity)})`}
      </p>
    </>
  );
}

export function Weights({ kernel }: Props) {
  const { axes, span, kind, orange } = kernel.get("_backdrop");
  const { weights } = kernel.get("_result");
  const [against, towards] = KINDS[kind].sides;
  // The scale holds still during a drag, so that the bars can be seen to grow and shrink.
  const longest = Math.max(span / 6, ...weights.map(Math.abs)) || 1;
  return (
    <div class={orange ? "weights swapped" : "weights"}>
      <p class="caption">Local weights</p>
      <p class="sides">
        <span class="against">◂ {against}</span>
        <span class="for">{towards} ▸</span>
      </p>
      {([0, 1] as const).map((i) => (
        <div class={`weight w${i}`} data-side={weights[i] < 0 ? "against" : "for"}>
          <span class="move">
            <Name text={axes[i].name} /> <span>+ {number(axes[i].step)}</span>
          </span>
          <span class="track">
            <i style={`width:${(50 * Math.abs(weights[i])) / longest}%`} />
          </span>
          <b>{signed(weights[i], longest)}</b>
        </div>
      ))}
    </div>
  );
}

export function Scores({ kernel }: Props) {
  const { scores, flat } = kernel.get("_result");
  const row = (name: keyof typeof scores, label: string) => (
    <tr class={name}>
      <th scope="row">
        <i />
        {label}
      </th>
      <td>{flat ? "–" : score(scores[name][0])}</td>
      <td>{score(scores[name][1])}</td>
    </tr>
  );
  return (
    <table>
      <tbody>
        <tr>
          <th scope="col">Fit (R²)</th>
          <th scope="col">Near here</th>
          <th scope="col">Everywhere</th>
        </tr>
        {row("local", "Local line")}
        {kernel.setting("show_global") && row("global", "Global line")}
      </tbody>
    </table>
  );
}

export function Key({ kernel }: Props) {
  const backdrop = kernel.get("_backdrop");
  const level = output(backdrop.level, backdrop.kind);
  const rule = backdrop.rule ? ` (${backdrop.rule})` : "";
  const [colour, other] = backdrop.orange ? ["Orange", "blue"] : ["Blue", "orange"];
  const colours = backdrop.contested
    ? `${colour} is where the model predicts “${backdrop.classes[backdrop.target]}”${rule}.`
    : `${colour} is above ${level}, and ${other} below.`;
  const remark = kernel.setting("show_global") ? backdrop.global_note : "";
  return (
    <div>
      <p class="key quiet">
        {colours} The dashed line is where the local fit gives {level}. Larger samples count for
        more.
      </p>
      <p class="note" role="status">
        {`${kernel.get("_result").note} ${remark}`.trim() || null}
      </p>
    </div>
  );
}
