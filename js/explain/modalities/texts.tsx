/** A list of texts, such as retrieved passages. Any one of them can be looked at word by word. */

import { describe, verb } from "../scene";
import { rovingToggle, toggleGroup } from "../toggles";
import { type Modality, type Props, struck } from "./modality";
import styles from "./texts.css";

interface TextsView {
  kind: "texts";
  /** The odd pieces of each belong to features, and the even ones lie between. */
  items: { pieces: string[]; owners: number[] }[];
}

declare module "../payloads" {
  interface Views {
    texts: TextsView;
  }
}

export const texts: Modality<TextsView> = {
  Instance: Texts,
  Preview({ scene, example }) {
    const { features } = scene.instance;
    const pieces = features.flatMap((name) => [" ", name.replace(/^\d+: /, "")]);
    return struck(pieces, [...features.keys()], example);
  },
  styles,
};

function Texts({ scene, view }: Props<TextsView>) {
  const { kernel, instance } = scene;
  return (
    <>
      <div class="caption">
        <span>Click an item to {verb(scene)} it</span>
      </div>
      <ol key={instance.revision} class="listed" {...toggleGroup(scene, "The texts")}>
        {view.items.map(({ pieces, owners }, item) => {
          const whole = instance.features[owners[0] ?? -1] === `${item}`;
          return (
            <li key={item} data-whole={whole || undefined}>
              <small>{item}</small>
              <div class="prose" dir="auto">
                {pieces.map((piece, place) => {
                  const feature = owners[(place - 1) / 2];
                  if (feature === undefined) return piece;
                  return (
                    <span
                      key={place}
                      class="word"
                      title={scene.shown.has(feature) ? describe(scene, feature) : undefined}
                      {...rovingToggle(scene, feature, !item && place === 1)}
                    >
                      {piece || "\u00a0"}
                    </span>
                  );
                })}
              </div>
              {scene.live && !scene.covered && pieces.join("").trim() && (
                <button
                  type="button"
                  class="link"
                  aria-label={`${whole ? "Look closer at" : "Join up"} item ${item}`}
                  title={whole ? "Weigh each of its words" : "Weigh it as one"}
                  onClick={() => kernel.send("features", [item, whole ? "words" : "items"])}
                >
                  {whole ? "Words" : "Whole"}
                </button>
              )}
            </li>
          );
        })}
      </ol>
    </>
  );
}
