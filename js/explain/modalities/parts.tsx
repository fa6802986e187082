/** An instance with parts. Each is drawn by its own modality, which takes it for the whole. */

import { signed } from "../../shared/readable";
import { marksOf, underlined } from "../marks";
import type { Example, View } from "../payloads";
import { type Scene, side, verb } from "../scene";
import { type Modality, type Props, struck } from "./modality";
import { narrowed, type Part, type Placed } from "./part-scene";
import styles from "./parts.css";
import * as registry from "./registry";

interface PartsView {
  kind: "parts";
  parts: Part[];
}

declare module "../payloads" {
  interface Views {
    parts: PartsView;
  }
}

const LEAVES = { ...registry };

function own(view: View) {
  return (LEAVES as Record<string, unknown>)[view.kind] as Modality<View>;
}

function placed({ parts }: PartsView): Placed[] {
  let [first, control] = [0, 0];
  return parts.map((part, place) => {
    const found = { ...part, place, first, control };
    first += part.count;
    control += part.controls;
    return found;
  });
}

export const parts: Modality<PartsView> = {
  Instance: Parts,
  Preview,
  Thumbnail({ view, feature }) {
    const part = placed(view).find(({ first, count }) => feature < first + count);
    const Own = part?.view && own(part.view).Thumbnail;
    return Own && part.view ? <Own view={part.view} feature={feature - part.first} /> : null;
  },
  hiding(view) {
    const ways = view.parts.map(({ view }) => view && own(view).hiding?.(view));
    return ways.some(Boolean) ? "is hidden or replaced" : "is hidden";
  },
  styles,
};

function Parts({ scene, view }: Props<PartsView>) {
  return (
    <>
      <div class="caption">
        <span>
          Click any {scene.instance.noun} to {verb(scene)} it
          {!scene.covered && ", or a part's name for all of it"}
        </span>
      </div>
      {placed(view).map((part) => {
        const Own = part.view && own(part.view).Instance;
        if (part.view && !part.count && !part.controls) return null;
        const name = part.name || `other ${part.noun}s`;
        return (
          <section key={part.name} class={`part ${part.view?.kind ?? ""}`} aria-label={name}>
            {Own && part.view ? (
              <>
                <Heading scene={scene} part={part} name={name} />
                <Own scene={narrowed(scene, part, part.view)} view={part.view} />
              </>
            ) : (
              <>
                <h4>
                  <bdi>{name}</bdi>
                  <small>{part.fixed ? "held fixed" : "empty"}</small>
                </h4>
                {part.fixed && (
                  <div class="prose fixed" dir="auto">
                    {underlined(scene, marksOf({ ...scene, part: part.name }), part.fixed, 0)}
                  </div>
                )}
              </>
            )}
          </section>
        );
      })}
    </>
  );
}

/** The part's name, which hides or restores all of it, and the sum of its weights. */
function Heading({ scene, part, name }: { scene: Scene; part: Placed; name: string }) {
  const { result, hidden, kernel } = scene;
  const features = Array.from({ length: part.count }, (_, place) => part.first + place);
  const inside = (feature: number) => feature >= part.first && feature < part.first + part.count;
  const gone = features.length > 0 && features.every((feature) => hidden.has(feature));
  const terms =
    result.form && "terms" in result.form
      ? result.form.terms.filter((term) => term.features.every(inside))
      : result.weights.filter(({ feature }) => inside(feature));
  const total = terms.reduce((sum, { weight }) => sum + weight, 0);
  const flip = () => {
    const others = [...hidden].filter((feature) => !inside(feature));
    kernel.send("hidden", gone ? others : [...others, ...features]);
  };
  if (scene.veiled) {
    return (
      <h4>
        <bdi>{name}</bdi>
      </h4>
    );
  }
  return (
    <h4>
      <button
        type="button"
        class="word"
        title={`${gone ? "Restore" : "Hide"} all of ${name}`}
        aria-pressed={gone}
        data-hidden={gone || undefined}
        onClick={flip}
      >
        <bdi>{name}</bdi>
      </button>
      {scene.weighted && scene.explained && (
        <small
          class="total"
          title="The sum of this part's weights"
          data-testid="part-total"
          data-value={total}
          data-side={side(total)}
        >
          {terms.length ? signed(total, scene.largest) : "0"}
        </small>
      )}
    </h4>
  );
}

function Preview({ scene, view, example }: Props<PartsView> & { example: Example }) {
  return (
    <span class="previews">
      {placed(view).map((part) => {
        if (!part.view || !part.count) return null;
        const [inner, { Preview: Own, tiled }] = [narrowed(scene, part, part.view), own(part.view)];
        const places = [...example.hidden.keys()].filter((place) => {
          const feature = (example.hidden[place] ?? -1) - part.first;
          return feature >= 0 && feature < part.count;
        });
        const share = {
          point: example.point,
          hidden: places.map((place) => (example.hidden[place] ?? 0) - part.first),
          values: places.map((place) => example.values[place] ?? ""),
        };
        const names = inner.instance.features;
        return (
          <span key={part.name} data-tile={tiled}>
            {Own ? (
              <Own scene={inner} view={part.view} example={share} />
            ) : (
              struck(
                names.flatMap((name) => [" ", name]),
                [...names.keys()],
                share,
              )
            )}
          </span>
        );
      })}
    </span>
  );
}
