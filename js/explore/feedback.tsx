/** The marks, how far the predictions rest on them, and the scores after retraining. */

import { count, number } from "../shared/readable";
import { Chip } from "./chip";
import { Pictures } from "./features";
import type { Kernel } from "./kernel";
import type { Comparison, Mark } from "./payloads";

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
            {expected.map((mark) => (
              <p key={mark.name} class="marks">
                <span class="quiet">
                  Should {numeric ? "raise" : "count for"} <bdi>{mark.target}</bdi>
                </span>
                <MarkChip
                  mark={mark}
                  remove={() => kernel.send("expect", { name: mark.name, target: null })}
                />
                <button
                  type="button"
                  class="link count"
                  onClick={() => kernel.send("browse", { disagreeing: mark.name })}
                >
                  The model disagrees in {count(mark.count, kernel.get("_headline").noun)}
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

function MarkChip({ mark, remove }: { mark: Mark; remove(): void }) {
  const called = mark.caption ?? mark.name;
  return (
    <Chip label={`Unmark ${called}`} remove={remove}>
      <Pictures pictures={mark.pictures} />
      <bdi title={mark.name}>{called}</bdi>
    </Chip>
  );
}

function Ignored({ kernel }: { kernel: Kernel }) {
  const { ignored, among, having, using, effect, estimated } = kernel.get("_feedback");
  const { noun, numeric } = kernel.get("_headline");
  const [them, some] = ignored.length > 1 ? ["them", "one of them"] : ["it", "it"];
  const uses = using === 1 ? "uses" : "use";
  const outcome = numeric
    ? `the output moves by ${number(effect / (having || 1))} on average`
    : `${number(effect)} change${effect === 1 ? "s" : ""} class`;
  return (
    <>
      <p class="marks">
        <span class="quiet">Should not matter</span>
        {ignored.map((mark) => (
          <MarkChip
            key={mark.name}
            mark={mark}
            remove={() => kernel.send("ignore", { name: mark.name, on: false })}
          />
        ))}
      </p>
      <p data-testid="dependence">
        <b>{number(having)}</b> of{" "}
        {having === using
          ? `${count(among, "explanation")} ${uses} ${some}. `
          : `${count(among, noun)} ${having === 1 ? "has" : "have"} ${some}, and ${count(using, "explanation")} ${uses} ${some}. `}
        {having > 0 && (
          <>
            Without {them},{" "}
            <button
              type="button"
              class="link count"
              onClick={() => kernel.send("browse", { dependent: true })}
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
        {stale && <p class="stale">{stale}</p>}
        {notes.map((note) => (
          <p key={note}>{note}</p>
        ))}
      </div>
    </div>
  );
}
