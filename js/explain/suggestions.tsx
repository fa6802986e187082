/** What would change the prediction, as a sentence that can be tried. */

import { Fragment } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { KINDS } from "../shared/kinds";
import { count, number } from "../shared/readable";
import type { Suggestion } from "./payloads";
import type { Scene } from "./scene";

const SPELT_OUT = 6;

// Once one of these is sent, what is on offer may break a lock or start from the wrong edits.
const OUTDATING = [
  "keep",
  "range",
  "hidden",
  "cell",
  "goal",
  "target",
  "piece",
  "row",
  "focus",
  "reset",
] as const;

export function Suggestions({ scene }: { scene: Scene }) {
  const { kernel, instance, result, locked } = scene;
  const [open, setOpen] = useState(false);
  const search = kernel.get("_suggestions");
  if (!search) return null;
  const { serial, state, offered, tried, edited, error, curves } = search;
  const outdated = OUTDATING.some((name) => kernel.pending(name).length);
  const { lost } = KINDS[result.kind];
  const further = edited ? "further " : "";
  const thing = result.written ? "answer" : "prediction";
  const words = {
    unasked: "",
    vague: `Suggestions need a value in every ${instance.noun}. Bring back those that are hidden.`,
    offered: `What else would change the ${thing}?`,
    waiting: offered.length
      ? "There may be a smaller change. Looking takes more model calls."
      : `What would change the ${thing}? Looking takes more model calls.`,
    searching: `Looking for what would change the ${thing}…`,
    stopped: "The search for changes is stopped.",
    failed: error,
    already: lost ? `${lost}, as things stand.` : "The output is there already.",
    missed: offered.length
      ? `No ${further}change found that ${result.written ? "alters the answer" : "gets there"}. The nearest:`
      : `No ${further}change found that alters the ${thing}.`,
    found: "",
  }[state];
  const limits = kernel.get("_edits").cells.map((cell) => cell.limit);
  const paused = ["stopped", "failed", "offered", "waiting"].includes(state);
  const haltable = state === "searching" && kernel.get("_status").state !== "running";
  return (
    <section class="suggestions" aria-label={`What would change the ${thing}`} data-search={state}>
      {!(KINDS[result.kind].decides || result.written) && <Goal scene={scene} />}
      {words && (state !== "searching" || !offered.length) && (
        <p class="quiet">
          <span role={error && !kernel.get("_status").error ? "alert" : undefined}>{words}</span>
          {(paused || haltable) && (
            <button
              type="button"
              class="link"
              onClick={() => kernel.send(paused ? "search" : "stop", null)}
            >
              {paused ? "Search" : "Halt"}
            </button>
          )}
        </p>
      )}
      {offered.map(
        (suggestion, place) =>
          (open || place === 0 || place === tried) && (
            <p key={place}>
              <Sentence scene={scene} suggestion={suggestion} missed={state === "missed"} />
              {place === 0 && offered.length > 1 && (
                <button
                  type="button"
                  class="link"
                  aria-expanded={open}
                  onClick={() => setOpen(!open)}
                >
                  {open ? "Fewer" : `${offered.length - 1} more`}
                </button>
              )}
              <button
                type="button"
                aria-disabled={outdated}
                aria-current={place === tried || undefined}
                onClick={() => outdated || kernel.send("suggestion", [serial, place])}
              >
                Try
              </button>
            </p>
          ),
      )}
      {curves !== null && (
        <p class="quiet">
          <span>The curves under the sliders take {count(curves, "more model call")}.</span>
          <button type="button" class="link" onClick={() => kernel.send("curves", null)}>
            Draw
          </button>
        </p>
      )}
      {locked.length > 0 && (
        <p class="aside">
          <span>
            Never changing{" "}
            {locked.map((feature) => (
              <span key={feature} class="edit">
                <bdi>{instance.features[feature]}</bdi>
                <Lock scene={scene} feature={feature} />
              </span>
            ))}
          </span>
        </p>
      )}
      {limits.map(
        (limit, field) =>
          limit && (
            <p key={field} class="aside">
              <span>
                Changing <bdi>{limit.name}</bdi>: {limit.words}
                <button
                  type="button"
                  class="link"
                  aria-label={`Clear the range of ${limit.name}`}
                  onClick={() => kernel.send("range", { field, choice: null })}
                >
                  ×
                </button>
              </span>
            </p>
          ),
      )}
    </section>
  );
}

function Sentence(props: { scene: Scene; suggestion: Suggestion; missed: boolean }) {
  const { scene, suggestion, missed } = props;
  const { show, decides, graded, lost } = KINDS[scene.result.kind];
  const { edits } = suggestion;
  const writes = !!scene.result.written && !missed;
  const figure = show(suggestion.output);
  const rest = edits.length - SPELT_OUT;
  return (
    <span>
      {lost && !missed ? (
        <>
          <b>{lost}</b>
          {suggestion.output > 0 && ` (${figure})`}
        </>
      ) : (
        <>
          {missed ? "Reaches only" : writes ? "Writes" : "Becomes"}{" "}
          {suggestion.tied && "a tie, at "}
          {missed && decides && `${figure} for `}
          <b>{decides || writes ? <bdi>{suggestion.name}</bdi> : figure}</b>
          {!missed && decides && graded && ` (${figure})`}
        </>
      )}{" "}
      {edits.slice(0, SPELT_OUT).map(({ feature, name, before, after }, place) => (
        <Fragment key={feature}>
          {place > 0 && (place === edits.length - 1 ? " and " : ", ")}
          {(place === 0 || !after !== !edits[place - 1]?.after) && (after ? "with " : "without ")}
          <span class="edit" data-index={feature}>
            <b>
              <bdi>{after ? name : scene.instance.labels[feature]}</bdi>
            </b>
            {after && ` ${before} → ${after}`}
            <Lock scene={scene} feature={feature} />
          </span>
        </Fragment>
      ))}
      {rest > 0 && ` and ${number(rest)} more`}
      {suggestion.unusual && <small class="unusual">Unusual: {suggestion.unusual}.</small>}
    </span>
  );
}

export function Lock({ scene, feature }: { scene: Scene; feature: number }) {
  const { kernel, locked, instance } = scene;
  const shut = locked.includes(feature);
  const others = locked.filter((other) => other !== feature);
  return (
    <button
      type="button"
      class="link lock"
      aria-label={`Lock ${instance.features[feature]}`}
      aria-pressed={shut}
      title={shut ? "Allow this in suggestions" : "Never suggest changing this"}
      onClick={() => kernel.send("keep", shut ? others : [...others, feature])}
    >
      <svg viewBox="0 0 12 14" aria-hidden="true">
        <rect x="1.5" y="6.5" width="9" height="6.5" rx="1.5" />
        <path d={shut ? "M3.5,6.5V4a2.5,2.5 0 0 1 5,0V6.5" : "M3.5,6.5V3.5a2.5,2.5 0 0 1 5,0"} />
      </svg>
    </button>
  );
}

/** A regression has no other class to reach, so the user names a bound. */
function Goal({ scene: { kernel } }: { scene: Scene }) {
  const goal = kernel.latest("goal", kernel.get("_settings").goal);
  const box = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (box.current) box.current.value = `${goal ?? ""}`;
  }, [goal]);
  const ask = (event: SubmitEvent) => {
    event.preventDefault();
    const bound = Number(new FormData(event.currentTarget as HTMLFormElement).get("bound"));
    kernel.send("goal", bound);
  };
  return (
    <form onSubmit={ask}>
      <label>
        What would take the output to{" "}
        <input ref={box} name="bound" type="number" step="any" required />
      </label>
      <button type="submit">Find</button>
    </form>
  );
}
