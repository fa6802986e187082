/** The button before a sentence, which opens it to weigh its words or closes it again. */

import type { Scene } from "../scene";

type Sentence = [number: number, opened: boolean];

/** By the place of the span that starts each sentence. A saved page has none. */
export type Handles = Record<number, Sentence>;

export function Handle(props: { scene: Scene; handle: Sentence; item?: number }) {
  const { scene, handle, item } = props;
  const [sentence, opened] = handle;
  if (!scene.live || scene.covered) return null;
  const where = `sentence ${sentence}${item === undefined ? "" : ` of item ${item}`}`;
  return (
    <button
      type="button"
      class="link handle"
      aria-label={`${opened ? "Join up" : "Look closer at"} ${where}`}
      title={opened ? "Weigh this sentence as one" : "Weigh each word of this sentence"}
      onClick={() =>
        scene.kernel.send("features", item === undefined ? [sentence] : [item, sentence])
      }
    >
      <svg viewBox="0 0 14 14" aria-hidden="true">
        <circle cx="6" cy="6" r="4.8" />
        <path d={`M9.5,9.5L13,13M3.8,6H8.2${opened ? "" : "M6,3.8V8.2"}`} />
      </svg>
    </button>
  );
}
