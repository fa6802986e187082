/** A list of texts, such as retrieved passages. Any one of them can be looked at word by word. */

import { Fragment } from "preact";
import { describe, verb } from "../scene";
import { rovingToggle, toggleGroup } from "../toggles";
import { Handle, type Handles } from "./handle";
import { type Modality, type Props, struck } from "./modality";
import styles from "./texts.css";

interface TextsView {
  kind: "texts";
  /** The odd pieces of each belong to features, and the even ones lie between. */
  items: { pieces: string[]; owners: number[]; handles?: Handles; long?: boolean }[];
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

const WAYS = {
  sentences: ["Sentences", "Sentences of", "Weigh each of its sentences"],
  words: ["Words", "Look closer at", "Weigh each of its words"],
  items: ["Whole", "Join up", "Weigh it as one"],
} as const;

function Texts({ scene, view }: Props<TextsView>) {
  const { kernel, instance } = scene;
  const way = (item: number, name: keyof typeof WAYS) => {
    const [words, label, title] = WAYS[name];
    return (
      <button
        type="button"
        class="link"
        aria-label={`${label} item ${item}`}
        title={title}
        onClick={() => kernel.send("features", [item, name])}
      >
        {words}
      </button>
    );
  };
  return (
    <>
      <div class="caption">
        <span>Click an item to {verb(scene)} it</span>
      </div>
      <ol key={instance.revision} class="listed" {...toggleGroup(scene, "The texts")}>
        {view.items.map(({ pieces, owners, handles, long }, item) => {
          const whole = instance.features[owners[0] ?? -1] === `${item}`;
          return (
            <li key={item} data-whole={whole || undefined}>
              <small>{item}</small>
              <div class="prose" dir="auto">
                {pieces.map((piece, place) => {
                  const feature = owners[(place - 1) / 2];
                  if (feature === undefined) return piece;
                  const handle = handles?.[(place - 1) / 2];
                  return (
                    <Fragment key={place}>
                      {handle && <Handle scene={scene} handle={handle} item={item} />}
                      <span
                        class="word"
                        title={scene.shown.has(feature) ? describe(scene, feature) : undefined}
                        {...rovingToggle(scene, feature, !item && place === 1)}
                      >
                        {piece || "\u00a0"}
                      </span>
                    </Fragment>
                  );
                })}
              </div>
              {scene.live && !scene.covered && pieces.join("").trim() && (
                <span class="ways">
                  {whole && long && way(item, "sentences")}
                  {way(item, whole ? "words" : "items")}
                </span>
              )}
            </li>
          );
        })}
      </ol>
    </>
  );
}
