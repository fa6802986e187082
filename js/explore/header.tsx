/** How much is explained, how the model does on it, and Stop. */

import { count, duration, fit, number, share } from "../shared/readable";
import { Run } from "../shared/trouble";
import type { Kernel } from "./kernel";

export function Header({ kernel }: { kernel: Kernel }) {
  const { state, explained, failed, total, seconds, explaining } = kernel.get("_status");
  const { noun, numeric, labelled, error, rule, fit: median } = kernel.get("_headline");
  const running = state === "running" && !kernel.absence;
  const held = kernel.absence ? "Disconnected" : state === "failed" && explaining && "Paused";
  return (
    <header>
      <p>
        <strong data-testid="explained">{number(explained)}</strong>
        <span class="quiet">
          {explained < total ? `of ${count(total, noun)}` : noun + (total > 1 ? "s" : "")} explained
          {labelled > 0 &&
            (numeric
              ? ` · mean error ${number(error / labelled)}`
              : ` · ${share(1 - error / labelled)} correct`)}
          {rule && ` · ${rule}`}
        </span>
        {failed > 0 && (
          <button
            type="button"
            class="failures"
            onClick={() => kernel.send("browse", { subset: "failed" })}
          >
            {number(failed)} failed
          </button>
        )}
      </p>
      <div class="standing">
        {running && explaining && (
          <>
            <progress aria-label="Explaining" value={explained + failed} max={total} />
            <span class="quiet">about {duration(Math.ceil(seconds) || 1)} left</span>
          </>
        )}
        {running && !explaining && <span class="quiet">Checking the marks on the model</span>}
        {held && <b>{held}</b>}
        {!running && !held && median !== null && (
          <span
            class="quiet"
            title="R² is the share of the model's nearby variation that an explanation accounts for"
          >
            <b>{fit(median)} fit</b> (median R² {median.toFixed(2)})
          </span>
        )}
        <Run kernel={kernel} />
      </div>
    </header>
  );
}
