/** The widget's frame: header, instance, surrogate, notes and controls. */

import { useMemo, useRef } from "preact/hooks";
import { Comparison } from "./comparison";
import { Controls } from "./controls";
import { Header } from "./header";
import type { Kernel } from "./kernel";
import { InstanceView } from "./modalities";
import { Notes } from "./notes";
import { readScene } from "./scene";
import { SurrogateView } from "./surrogates";
import { Cover, Verdict } from "./teaching/guess";
import { HowItWorks } from "./teaching/on-demand";
import { Turn } from "./teaching/turn";
import { Tools } from "./tools";
import { Answer } from "./written";

/** A feature lights the pairs that it is in, and a pair lights its two features. */
function related(index: string): string {
  const members = index.split(" ").map((member) => `[data-index="${member}"]`);
  return [...members, `[data-index="${index}"]`, `[data-index~="${index}"]`].join();
}

export function Explain({ kernel }: { kernel: Kernel }) {
  const picks = useMemo(() => new Set<number>(), [kernel.get("_instance").revision]);
  const turn = useMemo(() => new Turn(), []);
  const scene = readScene(kernel, picks, turn);
  const { covered, veiled } = scene;
  // Each round of guessing starts afresh.
  useMemo(() => covered && picks.clear(), [covered]);
  const rivals = veiled ? null : kernel.get("_rivals");
  const workings = scene.teaching && !covered && kernel.get("_workings");

  // One style rule lights a feature everywhere, so hovering needs no render however long the text.
  const lit = useRef<HTMLStyleElement>(null);
  const light = (target: EventTarget | null) => {
    const index = (target as Element | null)?.closest<HTMLElement>("[data-index]")?.dataset.index;
    if (lit.current) lit.current.textContent = index ? `${related(index)}{--lit:1;--ring:2px}` : "";
  };
  return (
    <div
      class="stage"
      data-large={scene.large || undefined}
      data-absence={kernel.absence}
      data-waiting={kernel.waiting || undefined}
    >
      <section
        class="card"
        aria-label="Explanation"
        onPointerOver={(event) => light(event.target)}
        onPointerLeave={() => light(null)}
        onFocusIn={(event) => light(event.target)}
        onFocusOut={() => light(null)}
      >
        <style ref={lit} />
        <Header scene={scene} />
        {scene.result.written && <Answer scene={scene} written={scene.result.written} />}
        <Verdict scene={scene} />
        <div class={rivals && rivals.models.length > 2 ? "panes stacked" : "panes"}>
          <InstanceView scene={scene} />
          {rivals && <Comparison scene={scene} rivals={rivals} />}
          {!scene.explained ? (
            <p class="pane aside">There is no explanation until the model answers.</p>
          ) : covered ? (
            <Cover scene={scene} />
          ) : veiled ? (
            <p class="pane cover turn">LIME's weights are covered while it is your turn.</p>
          ) : (
            (!rivals || scene.result.form) && <SurrogateView scene={scene} />
          )}
        </div>
        <Notes scene={scene} />
        <footer>
          {!covered && <Controls scene={scene} />}
          <Tools scene={scene} />
        </footer>
        {workings && <HowItWorks scene={scene} workings={workings} />}
      </section>
    </div>
  );
}
