/** The class, the model's real output, what the surrogate expects, and how the work stands. */

import { Nudge } from "./family";
import { count, duration, fit, number, output } from "./readable";
import type { Scene } from "./scene";

export function Header({ scene }: { scene: Scene }) {
  const { kernel, result, instance } = scene;
  const { output: now, expected, winner } = kernel.get("_answer");
  const { hidden, cells } = kernel.get("_edits");
  const edited = cells.filter((cell) => cell.now !== cell.own).length;
  const changes = [
    hidden.length && `${count(hidden.length, instance.noun)} hidden`,
    edited && `${count(edited, "value")} changed`,
  ].filter(Boolean);
  const figure = (value: number | null) => (value === null ? "?" : output(value, result.kind));
  return (
    <header>
      <div class="answer">
        <Target scene={scene} />
        <p aria-live="polite" aria-atomic="true">
          {result.kind === "score" && <span class="quiet">score </span>}
          {changes.length > 0 && <span class="before">{figure(result.prediction)} → </span>}
          <strong
            data-testid="model-output"
            data-value={now ?? undefined}
            title="The model's answer"
          >
            {figure(now)}
          </strong>{" "}
          <span class="quiet">
            {changes.length > 0 && `with ${changes.join(" and ")} · `}
            explanation expects{" "}
            <span data-testid="surrogate-output" data-value={expected ?? undefined}>
              {figure(expected)}
            </span>
          </span>{" "}
          {winner !== null && (
            <span class="flip">
              now <bdi>{winner}</bdi>
            </span>
          )}
        </p>
      </div>
      <div class="standing">
        <Standing scene={scene} />
        <button
          type="button"
          aria-disabled={!kernel.get("_settings").changed}
          onClick={() => kernel.send("reset", null)}
        >
          Reset
        </button>
      </div>
    </header>
  );
}

function Target({ scene: { kernel, result } }: { scene: Scene }) {
  const classes = kernel.get("_classes");
  if (classes.length < 2) return <bdi class="target">{result.name}</bdi>;
  const chosen = kernel.latest("target", result.target);
  return (
    <span class="target picker">
      {/* A bare menu would be as wide as the longest of a thousand class names. */}
      <bdi aria-hidden="true">{classes.find(({ index }) => index === chosen)?.name}</bdi>
      <select
        aria-label={result.kind === "value" ? "Output" : "Class"}
        value={chosen}
        onChange={(event) => kernel.send("target", Number(event.currentTarget.value))}
      >
        {classes.map(({ index, name }) => (
          <option key={index} value={index}>
            {name}
          </option>
        ))}
      </select>
    </span>
  );
}

function Standing({ scene }: { scene: Scene }) {
  const { kernel, result } = scene;
  const { state, calls, most, seconds } = kernel.get("_status");
  if (state === "running") {
    const bound = kernel.get("_settings").num_samples === "auto" ? "at most" : "about";
    return (
      <>
        <progress aria-label="Sampling" value={calls} max={most} />
        <span class="quiet">
          {count(calls, "call")}, {bound} {duration(Math.ceil(seconds) || 1)} left
        </span>
        <button key="run" type="button" onClick={() => kernel.send("stop", null)}>
          Stop
        </button>
      </>
    );
  }
  const word = fit(result.fidelity);
  return (
    <>
      <span
        class="quiet"
        title="R² is the share of the model's nearby variation that the explanation accounts for"
      >
        {result.weights.length ? (
          <>
            <b data-fit={result.doubtful ? "Poor" : word}>{word} fit</b> (R²{" "}
            {result.fidelity.toFixed(2)})
          </>
        ) : (
          "Nothing to fit"
        )}
        {result.exact && " · exact"} ·{" "}
        {/* The nudge takes this room, so that the header does not grow when it arrives. */}
        {!kernel.get("_survey").better && `${number(result.calls)} model calls`}
      </span>
      <Nudge scene={scene} />
      {state !== "done" && (
        <button key="run" type="button" onClick={() => kernel.send("resume", null)}>
          {state === "failed" ? "Try again" : "Continue"}
        </button>
      )}
    </>
  );
}
