/** The overview's frame: header, plots, features, instances, feedback and notes. */

import { useEffect, useRef } from "preact/hooks";
import { Trouble } from "../shared/trouble";
import { Features } from "./features";
import { Feedback } from "./feedback";
import { Header } from "./header";
import { Instances } from "./instances";
import type { Kernel } from "./kernel";
import { Plotting } from "./plotting";
import { Selection } from "./selection";

export function Explore({ kernel }: { kernel: Kernel }) {
  const { state, explained, failed, total } = kernel.get("_status");
  const { noun, notes } = kernel.get("_headline");
  const partial = (state !== "running" || kernel.absence) && explained + failed < total;
  const lines = [
    ...(partial
      ? [`The run is unfinished, so this describes a random sample of the ${noun}s.`]
      : []),
    ...notes,
  ];
  return (
    <section class="card" aria-label="Explore">
      <Header kernel={kernel} />
      <Plotting kernel={kernel} />
      <div class="panes">
        <Features kernel={kernel} />
        <Selection kernel={kernel} />
        <Instances kernel={kernel} />
      </div>
      <Trouble kernel={kernel} />
      <div role="status" class="cautions">
        <div>
          {lines.map((line) => (
            <p key={line}>{line}</p>
          ))}
        </div>
      </div>
      <Feedback kernel={kernel} />
      <Opened kernel={kernel} />
    </section>
  );
}

/** The heading of the Explain widget that lies below this card. */
function Opened({ kernel }: { kernel: Kernel }) {
  const { opened } = kernel.get("_status");
  const asked = kernel.pending("open").at(-1);
  const bar = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (typeof asked === "number") bar.current?.scrollIntoView({ block: "nearest" });
  }, [asked]);
  const index = asked === undefined ? opened : asked;
  if (index === null) return null;
  return (
    <div class="opened" ref={bar}>
      <span role="status">
        {asked === undefined ? "Below: " : "Opening "}
        {kernel.get("_headline").noun} <b>#{index}</b>
        {kernel.get("_feedback").comparison && ", before and after retraining"}
      </span>
      <button type="button" class="link" onClick={() => kernel.send("open", null)}>
        Close
      </button>
    </div>
  );
}
