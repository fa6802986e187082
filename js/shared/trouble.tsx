/** What every widget says when the work stands still, and the button that moves it on. */

import { useEffect, useState } from "preact/hooks";
import type { AnyChannel } from "./channel";

// One batch of a slow model can take a while, so steps are given longer than commands.
const PATIENCE_MS = { command: 3000, step: 12_000 };
const LABELS = { running: "Stop", stopped: "Continue", failed: "Try again", done: "" };

export function Trouble({ kernel }: { kernel: AnyChannel }) {
  const { error, state, version, tick } = kernel.get("_status");
  const expecting = !kernel.absence && (kernel.waiting || state === "running");
  const patience = PATIENCE_MS[kernel.waiting ? "command" : "step"];
  const late = useLate(expecting, `${patience} ${version} ${tick}`, patience);
  return (
    <>
      {kernel.absence === "disconnected" ? (
        <p class="error" role="alert">
          <b>Disconnected.</b> The kernel has restarted or shut down. Run the cell again to ask the
          model.
        </p>
      ) : (
        error && (
          <p class="error" role="alert">
            {error}
          </p>
        )
      )}
      {late && (
        <div class="cautions">
          <p>
            Waiting for the kernel. It is busy with a cell or the model, or no longer connected.
          </p>
        </div>
      )}
    </>
  );
}

/** Stop, Continue or Try again. It is one button, so that it keeps the focus. */
export function Run({ kernel }: { kernel: AnyChannel }) {
  const { state } = kernel.get("_status");
  if (kernel.absence || state === "done") return null;
  return (
    <button
      type="button"
      onClick={() => kernel.send(state === "running" ? "stop" : "resume", null)}
    >
      {LABELS[state]}
    </button>
  );
}

/** Whether a wait has gone on for a while with no sign of life. */
function useLate(waiting: boolean, sign: string, patience: number) {
  const [lateAt, setLateAt] = useState<string | null>(null);
  useEffect(() => {
    setLateAt(null);
    if (!waiting) return;
    const timer = setTimeout(() => setLateAt(sign), patience);
    return () => clearTimeout(timer);
  }, [waiting && sign]);
  return waiting && lateAt === sign;
}
