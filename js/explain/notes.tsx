/** Errors and cautions, in plain sentences. */

import { useEffect, useState } from "preact/hooks";
import { SAMPLE_STOPS } from "./controls";
import type { Scene } from "./scene";

const PATIENCE_MS = 3000;

export function Notes({ scene: { kernel, result } }: { scene: Scene }) {
  const { state, error, acknowledged, tick } = kernel.get("_status");
  const late = useLate(kernel.waiting, `${acknowledged} ${tick}`);
  const more = SAMPLE_STOPS.find((stop) => stop >= 1.9 * result.calls);
  const budget = kernel.get("_settings").num_samples;
  const refinable =
    state === "done" && result.refinable && more && (budget === "auto" || more > budget);
  const notes = [
    ...(late ? ["Waiting for the kernel. It is busy, or no longer connected."] : []),
    ...(state === "stopped" ? ["Stopped early, so this explanation is not final."] : []),
    ...result.notes,
    ...(refinable && budget !== "auto" ? ["More samples could still change these weights."] : []),
  ];
  return (
    <div class="notes">
      {kernel.absence === "disconnected" && (
        <p class="error" role="alert">
          <b>Disconnected.</b> The kernel has restarted or shut down. Run the cell again to ask the
          model.
        </p>
      )}
      {error && (
        <p class="error" role="alert">
          {error}
        </p>
      )}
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

/** Whether a wait has gone on for a while with no sign of life. */
function useLate(waiting: boolean, sign: string) {
  const [lateAt, setLateAt] = useState<string | null>(null);
  useEffect(() => {
    if (!waiting) return;
    const timer = setTimeout(() => setLateAt(sign), PATIENCE_MS);
    return () => clearTimeout(timer);
  }, [waiting, sign]);
  return waiting && lateAt === sign;
}
