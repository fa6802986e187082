/** What a tree and a rule list are both made of: features to ask about, and outputs. */

import { output } from "../../shared/kinds";
import { Thumbnail } from "../modalities";
import { type Scene, side } from "../scene";

/** A feature inside a question or a rule. Pressing it hides the feature. */
export function Chip({ scene, feature, text }: { scene: Scene; feature: number; text?: string }) {
  const [label, hidden] = [text ?? scene.instance.labels[feature], scene.hidden.has(feature)];
  return (
    <button
      type="button"
      class="chip"
      title={label}
      data-index={feature}
      aria-pressed={hidden}
      onClick={() => scene.setHidden(feature, !hidden)}
    >
      <Thumbnail scene={scene} feature={feature} />
      <bdi>
        {/* A column's name that must wrap reads best when it breaks after an underscore. */}
        {label?.split(/(?<=_)/).flatMap((piece, key) => [piece, <wbr key={key} />])}
      </bdi>
    </button>
  );
}

/** Draws an output, coloured by how far it lies from the middle of all of them. */
export function outcomes(scene: Scene, values: number[], middle: number) {
  const reach = Math.max(...values.map((value) => Math.abs(value - middle))) || 1;
  const pale = scene.result.doubtful ? 0.25 : 1;
  return (value: number) => (
    <b
      class="outcome"
      data-side={side(Math.abs(value - middle) < 1e-6 * reach ? 0 : value - middle)}
      style={`--strength:${((pale * Math.abs(value - middle)) / reach).toFixed(2)}`}
    >
      {output(value, scene.result.kind)}
    </b>
  );
}
