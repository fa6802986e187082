/** The marks, how far the predictions rest on them, and the scores after retraining. */

import { count, number } from "../shared/readable";
import type { Kernel } from "./kernel";
import type { Comparison } from "./payloads";

const MODELS = { before: "Before", after: "After", yours: "Your model, perhaps not held out" };

export function Feedback({ kernel }: { kernel: Kernel }) {
  const { ignored, expected, obstacle, comparison } = kernel.get("_feedback");
  const { featureNoun, numeric } = kernel.get("_headline");
  const marked = ignored.length + expected.length > 0;
  const busy = kernel.pending("retrain").length > 0;
  const idle = busy || obstacle !== null;
  if (!marked && !comparison && kernel.get("_features").selected) return null;
  return (
    <section class="feedback" aria-label="Feedback">
      {!marked && (
        <p class="aside">
          Click a {featureNoun} to see where it counts, or to mark it as one that should not matter.
        </p>
      )}
      {marked && (
        <div class="marked">
          <div>
            {ignored.length > 0 && <Ignored kernel={kernel} />}
            {expected.map(({ name, target, count: against }) => (
              <p key={name} class="marks">
                <span class="quiet">
                  Should {numeric ? "raise" : "count for"} <bdi>{target}</bdi>
                </span>
                <Mark name={name} remove={() => kernel.send("expect", { name, target: null })} />
                <button
                  type="button"
                  class="link count"
                  onClick={() =>
                    kernel.send("view", { subset: "disagreeing", mark: name, feature: null })
                  }
                >
                  The model disagrees in {count(against, kernel.get("_headline").noun)}
                </button>
              </p>
            ))}
            {obstacle && <p class="aside">{obstacle}</p>}
          </div>
          <button
            type="button"
            class="primary"
            aria-disabled={idle}
            onClick={() => idle || kernel.send("retrain", null)}
          >
            {busy ? "Retraining…" : "Retrain"}
          </button>
        </div>
      )}
      {comparison && <Scores comparison={comparison} />}
    </section>
  );
}

function Mark({ name, remove }: { name: string; remove(): void }) {
  return (
    <button type="button" class="mark" aria-label={`Unmark ${name}`} onClick={remove}>
      <bdi>{name}</bdi> <span class="quiet">×</span>
    </button>
  );
}

function Ignored({ kernel }: { kernel: Kernel }) {
  const { ignored, using, effect, estimated } = kernel.get("_feedback");
  const them = ignored.length > 1 ? "them" : "it";
  const outcome = kernel.get("_headline").numeric
    ? `they move by ${number(effect / (using || 1))} on average`
    : `${number(effect)} change${effect === 1 ? "s" : ""} class`;
  return (
    <>
      <p class="marks">
        <span class="quiet">Should not matter</span>
        {ignored.map(({ name }) => (
          <Mark key={name} name={name} remove={() => kernel.send("ignore", { name, on: false })} />
        ))}
      </p>
      <p data-testid="dependence">
        <b>{number(using)}</b> of {count(kernel.get("_status").explained, "prediction")}{" "}
        {using === 1 ? "uses" : "use"} {them}.{" "}
        {using > 0 && (
          <>
            With {them} hidden,{" "}
            <button
              type="button"
              class="link count"
              onClick={() => kernel.send("view", { subset: "dependent", feature: null })}
            >
              {outcome}
            </button>{" "}
            <span class="quiet">
              ({estimated ? "estimated from the explanations" : "checked on the real model"}).
            </span>
          </>
        )}
      </p>
    </>
  );
}

function Scores({ comparison: { measures, models, notes, stale } }: { comparison: Comparison }) {
  const figure = (value: number, measure = "") =>
    measure.endsWith("accuracy") ? `${(100 * value).toFixed(1)}%` : number(value);
  return (
    <div class="scores">
      <table aria-label="Scores">
        <thead>
          <tr>
            <th scope="col">Test set</th>
            {measures.map((measure) => (
              <th key={measure} scope="col">
                {measure}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {models.map(({ name, scores }) => (
            <tr key={name} data-model={name}>
              <th scope="row">{MODELS[name]}</th>
              {scores.map((score, column) => (
                <td key={measures[column]}>{figure(score, measures[column])}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <div class="aside" role="status">
        {stale && (
          <p class="stale">The marks have changed since. Retrain to bring this up to date.</p>
        )}
        {notes.map((note) => (
          <p key={note}>{note}</p>
        ))}
      </div>
    </div>
  );
}
