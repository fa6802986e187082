/** A few real samples, each drawn as the model got it. Each step adds a column of figures. */

import { modality, Preview } from "../modalities";
import type { Example } from "../payloads";
import type { Scene } from "../scene";

interface Props {
  scene: Scene;
  examples: Example[];
  columns: [title: string, write: (point: number) => string][];
  chosen: number | null;
  onChoose(point: number): void;
}

export function Samples({ scene, examples, columns, chosen, onChoose }: Props) {
  return (
    <fieldset class="samples" data-tiled={modality(scene).tiled} aria-label="Samples">
      <div class="caption" aria-hidden="true">
        <span>Click a sample to try it</span>
        {columns.map(([title]) => (
          <b key={title}>{title}</b>
        ))}
      </div>
      {examples.map((example) => (
        <button
          key={example.point}
          type="button"
          class="link"
          aria-pressed={chosen === example.point}
          onClick={() => onChoose(example.point)}
        >
          <Preview scene={scene} example={example} />
          {columns.map(([title, write]) => (
            <b key={title}>
              <small>{title} </small>
              {write(example.point)}
            </b>
          ))}
        </button>
      ))}
    </fieldset>
  );
}
