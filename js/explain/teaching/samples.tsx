/** A few real samples, each drawn as the model got it. Each step adds a column of figures. */

import { outline } from "../modalities/signal";
import type { Example } from "../payloads";
import type { Scene } from "../scene";

// More than this would be cut off anyway.
const MOST = 120;

function Preview({ scene: { instance }, example }: { scene: Scene; example: Example }) {
  const { view, features } = instance;
  const { hidden, values, point } = example;
  if (view.kind === "image") {
    const { width, height } = view;
    return (
      <svg viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
        <clipPath id={`sample-${point}`}>
          <path d={hidden.map((one) => view.regions[one]?.path).join("")} clip-rule="evenodd" />
        </clipPath>
        <use href="#picture" />
        <image
          href={view.filled}
          clip-path={`url(#sample-${point})`}
          {...{ width, height, preserveAspectRatio: "none" }}
        />
      </svg>
    );
  }
  if (view.kind === "signal") {
    const bands = hidden.map((one) => [one, one + 1].map((end) => 1000 * (view.edges[end] ?? 0)));
    return (
      <svg viewBox="0 0 1000 1" preserveAspectRatio="none" aria-hidden="true">
        <polygon points={outline(view.tracks[0] ?? [], 0)} />
        <path d={bands.map(([from, to]) => `M${from},0V1H${to}V0`).join("")} />
      </svg>
    );
  }
  if (view.kind === "table") {
    const changes = hidden.map((feature, place) => `${features[feature]} → ${values[place]}`);
    return <span title={changes.join("\n")}>{changes.join(", ") || "the row itself"}</span>;
  }
  const [pieces, owners] =
    view.kind === "text"
      ? [view.pieces, view.owners]
      : [features.flatMap((name) => [" ", name]), [...features.keys()]];
  return (
    <span dir="auto">
      {pieces
        .slice(0, MOST)
        .map((piece, place) =>
          hidden.includes(owners[(place - 1) / 2] ?? -1) ? <del key={place}>{piece}</del> : piece,
        )}
    </span>
  );
}

interface Props {
  scene: Scene;
  examples: Example[];
  columns: [title: string, write: (point: number) => string][];
  chosen: number | null;
  onChoose(point: number): void;
}

export function Samples({ scene, examples, columns, chosen, onChoose }: Props) {
  return (
    <fieldset class="samples" data-kind={scene.instance.view.kind} aria-label="Samples">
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
