/** Errors and cautions, in plain sentences. */

import { Trouble } from "../shared/trouble";
import { SAMPLE_STOPS } from "./controls";
import type { Scene } from "./scene";

export function Notes({ scene: { kernel, result, live } }: { scene: Scene }) {
  const { state, sampling } = kernel.get("_status");
  const more = SAMPLE_STOPS.find((stop) => stop >= 1.9 * result.calls);
  const budget = kernel.get("_settings").num_samples;
  const settled = live && !sampling && state !== "failed";
  const refinable = settled && result.refinable && more && (budget === "auto" || more > budget);
  const cut = sampling && (state === "stopped" || !live);
  const notes = [
    ...(cut ? ["Stopped early, so this explanation is not final."] : []),
    ...result.notes,
    ...(refinable && budget !== "auto" ? ["More samples could still change these weights."] : []),
  ];
  return (
    <div class="notes">
      <Trouble kernel={kernel} />
      <div role="status" class={result.doubtful ? "cautions doubtful" : "cautions"}>
        <div>
          {notes.map((note) => (
            <p key={note}>{note}</p>
          ))}
        </div>
        {refinable && (
          <button type="button" onClick={() => kernel.send("num_samples", more)}>
            Refine
          </button>
        )}
      </div>
    </div>
  );
}
