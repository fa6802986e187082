/** The class, the model's real output, what the surrogate expects, and how the work stands. */

import { KINDS } from "../shared/kinds";
import { memo } from "../shared/memo";
import { count, duration } from "../shared/readable";
import { Run } from "../shared/trouble";
import { Contenders } from "./comparison";
import { Nudge } from "./family";
import { Estimate, Figures, Quality } from "./figures";
import { butEdits, type Scene } from "./scene";

export function Header({ scene }: { scene: Scene }) {
  const { kernel, result, instance } = scene;
  const [rivals, answer] = [kernel.get("_rivals"), kernel.get("_answer")];
  const { hidden, cells } = kernel.get("_edits");
  const edited = cells.filter((cell) => cell.now !== cell.own).length;
  const changes = [
    hidden.length && `${count(hidden.length, instance.noun)} hidden`,
    edited && `${count(edited, "value")} changed`,
  ]
    .filter(Boolean)
    .join(" and ");
  return (
    <header>
      <div class="answer">
        {scene.explained && <Target scene={scene} />}
        {rivals ? (
          <p class="quiet">{changes && `with ${changes}`}</p>
        ) : !scene.explained ? (
          <p class="quiet">No answer from the model</p>
        ) : scene.live ||
          scene.covered ||
          ((kernel.absence !== "saved" || changes) && answer.output !== null) ? (
          <Figures answer={answer} fit={result} edited={changes !== ""} covered={scene.veiled}>
            {changes && `with ${changes} · `}
          </Figures>
        ) : (
          <Estimate answer={answer} fit={result} changes={changes} />
        )}
      </div>
      <div class="standing">
        <Standing scene={scene} />
        <Run kernel={kernel} />
        <button
          type="button"
          aria-disabled={!kernel.get("_status").changed}
          onClick={() => kernel.send("reset", null)}
        >
          Reset
        </button>
      </div>
      {rivals && <Contenders scene={scene} rivals={rivals} edited={changes !== ""} />}
    </header>
  );
}

const Target = memo(({ scene: { kernel, result } }: { scene: Scene }) => {
  const classes = kernel.get("_classes");
  if (classes.length < 2) return <bdi class="target">{result.name}</bdi>;
  const chosen = kernel.latest("target", result.target);
  return (
    <span class="target picker">
      {/* A bare menu would be as wide as the longest of a thousand class names. */}
      <bdi aria-hidden="true">{classes.find(({ index }) => index === chosen)?.name}</bdi>
      <select
        aria-label={KINDS[result.kind].noun}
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
}, butEdits);

function Standing({ scene }: { scene: Scene }) {
  const { kernel, result } = scene;
  const { state, sampling, calls, most, seconds } = kernel.get("_status");
  if (state === "running" && scene.live) {
    const bound = sampling && kernel.get("_settings").num_samples === "auto" ? "at most" : "about";
    return (
      <>
        <progress aria-label={sampling ? "Sampling" : "Averaging"} value={calls} max={most} />
        <span class="quiet">
          {count(calls, "call")}, {bound} {duration(Math.ceil(seconds) || 1)} left
        </span>
      </>
    );
  }
  const nudged = scene.live && !scene.covered;
  return (
    <>
      {scene.explained && !kernel.get("_rivals") && (
        // The nudge takes the room of the calls, so that the header does not grow when it arrives.
        <Quality
          fit={result}
          empty={!kernel.get("_result")?.weights.length}
          brief={nudged && !!kernel.get("_families")?.better}
        />
      )}
      {nudged && <Nudge scene={scene} />}
    </>
  );
}
