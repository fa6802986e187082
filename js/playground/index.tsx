import { widget } from "../shared/mount";
import { number } from "../shared/readable";
import { Run, Trouble } from "../shared/trouble";
import { room } from "./axis";
import { Footer, Menus, Position } from "./controls";
import { Answer, Key, Scores, Weights } from "./figures";
import { Kernel, type Props } from "./kernel";
import styles from "./playground.css";
import { Plot } from "./plot";

function Card({ kernel }: Props) {
  const { axes } = kernel.get("_backdrop");
  const long = axes.some(({ name, step }) => `${name} + ${number(step)}`.length > 11);
  return (
    <section class="card" aria-label="LIME playground">
      <header>
        <Menus kernel={kernel} />
        <Answer kernel={kernel} />
      </header>
      <div class="body">
        <Plot kernel={kernel} />
        <div
          class={long ? "side long" : "side"}
          style={`--room:${Math.max(6, ...axes.map(room))}ch`}
        >
          <Position kernel={kernel} />
          <Weights kernel={kernel} />
          <Scores kernel={kernel} />
          <Key kernel={kernel} />
        </div>
      </div>
      <Footer kernel={kernel} />
      {/* Last, so that no control moves under the pointer when something goes wrong. */}
      <div class="trouble">
        <Trouble kernel={kernel} />
        {kernel.get("_status").state === "stopped" && !kernel.absence && (
          <p class="quiet">Interrupted before the last change was made.</p>
        )}
        <Run kernel={kernel} />
      </div>
    </section>
  );
}

export default widget(Kernel, Card, styles);
