/** One model's answer and fit, in words. */

import type { ComponentChildren } from "preact";
import type { Answer, Result } from "./payloads";
import { fit as grade, number, output } from "./readable";

type Fit = Pick<Result, "kind" | "prediction" | "fidelity" | "doubtful" | "exact" | "calls">;

interface Props {
  answer: Answer;
  fit: Fit;
  edited: boolean;
  /** Whether the weights are covered, which what the explanation expects would give away. */
  covered?: boolean;
  children?: ComponentChildren;
}

export function Figures({
  answer: { output: now, expected, winner },
  fit,
  edited,
  covered,
  children,
}: Props) {
  const figure = (value: number | null) => (value === null ? "?" : output(value, fit.kind));
  return (
    <p class="figures" aria-live="polite" aria-atomic="true">
      {fit.kind === "score" && <span class="quiet">score </span>}
      {edited && <span class="before">{figure(fit.prediction)} → </span>}
      <strong data-testid="model-output" data-value={now ?? undefined} title="The model's answer">
        {figure(now)}
      </strong>{" "}
      {!covered && (
        <span class="quiet">
          {children}
          explanation expects{" "}
          <span
            title="A line has no bounds, so it can expect over 100% or under 0%"
            data-testid="surrogate-output"
            data-value={expected ?? undefined}
          >
            {figure(expected)}
          </span>
        </span>
      )}{" "}
      {winner !== null && (
        <span class="flip">
          now <bdi>{winner}</bdi>
        </span>
      )}
    </p>
  );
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
      {fit.kind === "score" && <span class="quiet">score </span>}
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
        {output(expected, fit.kind)}
      </Figure>
      {changes && (
        <>
          {" "}
          <span class="flip">estimate</span> <span class="quiet">with {changes}</span>
        </>
      )}
    </p>
  );
}

export function Quality({ fit, empty, brief }: { fit: Fit; empty: boolean; brief?: boolean }) {
  const word = grade(fit.fidelity);
  return (
    <span
      class="quiet quality"
      title="R² is the share of the model's nearby variation that the explanation accounts for"
    >
      {empty ? (
        "Nothing to fit"
      ) : (
        <>
          <b data-fit={fit.doubtful ? "Poor" : word}>{word} fit</b> (R² {fit.fidelity.toFixed(2)})
        </>
      )}
      {fit.exact && " · exact"} · {!brief && `${number(fit.calls)} model calls`}
    </span>
  );
}
