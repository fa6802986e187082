/** One model's answer and fit, in words. */

import type { ComponentChildren } from "preact";
import { KINDS, output } from "../shared/kinds";
import { fit as grade, number } from "../shared/readable";
import type { Answer, Result } from "./payloads";

type Fit = Pick<
  Result,
  "kind" | "rule" | "prediction" | "fidelity" | "doubtful" | "exact" | "calls" | "method"
>;

interface Props {
  answer: Answer;
  fit: Fit;
  edited: boolean;
  /** Whether the weights are covered, which what the explanation expects would give away. */
  covered?: boolean;
  children?: ComponentChildren;
}

export function Figures({
  answer: { output: now, expected, winner, rough },
  fit,
  edited,
  covered,
  children,
}: Props) {
  const figure = (value: number | null) => (value === null ? "?" : output(value, fit.kind));
  return (
    <p class="figures" aria-live="polite" aria-atomic="true">
      <Prefix fit={fit} />
      {edited && <span class="before">{figure(fit.prediction)} → </span>}
      {rough && <span class="before">about </span>}
      <strong data-testid="model-output" data-value={now ?? undefined} title="The model's answer">
        {figure(now)}
      </strong>{" "}
      {!covered && (
        <span class="quiet">
          {children}
          explanation expects{" "}
          <span data-testid="surrogate-output" data-value={expected ?? undefined}>
            <Expected value={expected} fit={fit} />
          </span>
        </span>
      )}{" "}
      <Rule fit={fit} />
      {winner !== null && (
        <span class="flip">
          now <bdi>{winner}</bdi>
        </span>
      )}
    </p>
  );
}

/** A surrogate has no bounds, so it can expect what no model could give. */
function Expected({ value, fit }: { value: number | null; fit: Fit }) {
  if (value === null) return <>?</>;
  const { show, bounded } = KINDS[fit.kind];
  const held = bounded ? Math.max(0, Math.min(value, 1)) : value;
  if (Math.abs(held - value) < 5e-4) return <>{show(held)}</>;
  const hint = `Its weights add up to ${show(value)}, since they know no bounds`;
  return <span title={hint}>{show(held)} (capped)</span>;
}

function Prefix({ fit }: { fit: Fit }) {
  const { prefix } = KINDS[fit.kind];
  return prefix ? <span class="quiet">{prefix}</span> : null;
}

function Rule({ fit: { rule } }: { fit: Fit }) {
  const hint = "That class is predicted when its output is at least this";
  return rule ? (
    <>
      <bdi class="threshold" title={hint}>
        {rule}
      </bdi>{" "}
    </>
  ) : null;
}

/** With no model to ask, the surrogate's figure must not pass for the model's. */
export function Estimate({
  answer,
  fit,
  changes,
}: Pick<Props, "answer" | "fit"> & { changes: string }) {
  const expected = answer.expected ?? 0;
  const Figure = changes ? "strong" : "span";
  return (
    <p class="figures" aria-live="polite" aria-atomic="true">
      <Prefix fit={fit} />
      {changes ? (
        <span class="before">{output(fit.prediction, fit.kind)} → about </span>
      ) : (
        <>
          <strong data-testid="model-output" data-value={fit.prediction}>
            {output(fit.prediction, fit.kind)}
          </strong>
          <span class="quiet"> the explanation's estimate is </span>
        </>
      )}
      <Figure data-testid="surrogate-output" data-value={expected}>
        <Expected value={expected} fit={fit} />
      </Figure>
      {changes && (
        <>
          {" "}
          <span class="flip">estimate</span> <span class="quiet">with {changes}</span>
        </>
      )}{" "}
      <Rule fit={fit} />
    </p>
  );
}

export function Quality({ fit, empty, brief }: { fit: Fit; empty: boolean; brief?: boolean }) {
  const word = grade(fit.fidelity);
  // Shapley values are what they are, however well their sum follows the model in between.
  const judged = fit.method === "lime";
  return (
    <span
      class="quiet quality"
      title={
        judged
          ? "R² is the share of the model's nearby variation that the explanation accounts for"
          : undefined
      }
    >
      {!judged ? (
        "Shapley values"
      ) : empty ? (
        "Nothing to fit"
      ) : (
        <>
          <b data-fit={fit.doubtful ? "Poor" : word}>{word} fit</b> (R² {fit.fidelity.toFixed(2)})
        </>
      )}
      {fit.exact && " · exact"}
      <span class="calls"> · {!brief && `${number(fit.calls)} model calls`}</span>
    </span>
  );
}
