/** The beeswarm and the dependence plot, whose brushes are filters of the list. */

import { Plots } from "../shared/plots/plots";
import type { Kernel } from "./kernel";

export function Plotting({ kernel }: { kernel: Kernel }) {
  const [swarm, { view }] = [kernel.get("_plots"), kernel];
  return (
    <div class="plotting">
      <button
        type="button"
        class="link quiet"
        aria-expanded={view.plots}
        onClick={() => kernel.send("browse", { plots: !view.plots })}
      >
        <span aria-hidden="true">{view.plots ? "▾" : "▸"}</span> Plots
      </button>
      {view.plots && swarm && (
        <Plots
          swarm={swarm}
          noun={kernel.get("_headline").noun}
          chosen={swarm.chosen}
          names={swarm.names}
          choose={(plotted) => kernel.send("browse", { plotted })}
          brushes={view.brushes}
          setBrushes={(brushes) => kernel.send("browse", { brushes })}
          opened={kernel.latest("open", kernel.get("_status").opened)}
          open={(row) => kernel.send("open", row)}
        />
      )}
    </div>
  );
}
