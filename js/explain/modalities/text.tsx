/** The whole text, highlighted by weight. */

import { type ComponentChildren, Fragment, type VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { marksOf, underlined } from "../marks";
import { describe, tint, verb } from "../scene";
import { rovingToggle, toggleGroup } from "../toggles";
import { Handle, type Handles } from "./handle";
import { type Modality, type Props, struck } from "./modality";
import styles from "./text.css";

const RUN = 6;

interface TextView {
  kind: "text";
  /** The whole text. The odd pieces belong to features, and the even ones lie between. */
  pieces: string[];
  owners: number[];
  handles?: Handles;
}

declare module "../payloads" {
  interface Views {
    text: TextView;
  }
}

export const text: Modality<TextView> = {
  Instance: Text,
  Preview: ({ view, example }) => struck(view.pieces, view.owners, example),
  styles,
};

function Text({ scene, view }: Props<TextView>) {
  const [editing, setEditing] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const close = (text?: string) => {
    if (text !== undefined) scene.kernel.send("text", text);
    setEditing(false);
    button.current?.focus();
  };
  const tags = marksOf(scene).length > 1 ? ", or a tag to explain it" : "";
  const length = view.pieces.reduce((sum, piece) => sum + piece.length, 0);
  return (
    <>
      <div class="caption">
        <span>
          {editing
            ? "Change the text"
            : `Click a ${scene.instance.noun} to ${verb(scene)} it${tags}`}
        </span>
        {scene.live && (
          <button ref={button} type="button" class="link" onClick={() => setEditing(!editing)}>
            {editing ? "Cancel" : "Edit text"}
          </button>
        )}
      </div>
      {editing && scene.live ? (
        <Editor text={view.pieces.join("")} onClose={close} />
      ) : (
        <div
          key={scene.instance.revision}
          class={length < 250 ? "prose short" : "prose"}
          dir="auto"
          {...toggleGroup(scene, "The text")}
        >
          <Words scene={scene} view={view} />
        </div>
      )}
    </>
  );
}

/** The text in short runs. A change touches few words, so most need no new render. */
function Words({ scene, view }: Props<TextView>) {
  const marks = marksOf(scene);
  const drawn = useMemo(
    () => new Map<number, [looks: unknown, node: VNode]>(),
    [view, JSON.stringify(marks), scene.live, scene.covered],
  );
  // A run is known by its first piece, which is even, and a word by its own, which is odd.
  const kept = (key: number, looks: unknown, make: () => ComponentChildren) => {
    const last = drawn.get(key);
    if (last && last[0] === looks) return last[1];
    const node = <Fragment key={key}>{make()}</Fragment>;
    drawn.set(key, [looks, node]);
    return node;
  };
  const offsets = useMemo(() => {
    let at = 0;
    return ["", ...(marks.length ? view.pieces : [])].map((piece) => {
      at += [...piece].length;
      return at;
    });
  }, [drawn]);
  const tints = useMemo(() => {
    const look = (feature: number) => tint(scene, feature).style + describe(scene, feature);
    return new Map([...scene.shown.keys()].map((feature) => [feature, look(feature)]));
  }, [scene.result, scene.least, scene.instance]);
  const looks = new Map(tints);
  for (const feature of [...scene.hidden, ...scene.picks]) {
    const flags = [scene.hidden.has(feature), scene.picks.has(feature)];
    looks.set(feature, `${tints.get(feature)}${flags}`);
  }
  const word = (piece: string, place: number, first = true) => {
    const feature = view.owners[(place - 1) / 2];
    if (feature === undefined) return piece;
    const title = scene.shown.has(feature) ? describe(scene, feature) : undefined;
    const handle = view.handles?.[(place - 1) / 2];
    return (
      <>
        {handle && first && <Handle scene={scene} handle={handle} />}
        <span
          class={piece === view.pieces[place] ? "word" : "word cut"}
          title={title}
          {...rovingToggle(scene, feature, first && place === 1)}
        >
          {piece}
        </span>
      </>
    );
  };
  const draw = (piece: string, place: number) =>
    marks.length
      ? underlined(scene, marks, piece, offsets[place] ?? 0, (scrap, first) =>
          word(scrap, place, first),
        )
      : word(piece, place);
  const runs = [];
  for (let start = 0; start < view.pieces.length; start += 2 * RUN) {
    const own = view.owners.slice(start / 2, start / 2 + RUN).map((feature) => looks.get(feature));
    const words = () =>
      view.pieces.slice(start, start + 2 * RUN).map((piece, place) => {
        const make = () => draw(piece, start + place);
        return place % 2 ? kept(start + place, own[(place - 1) / 2], make) : make();
      });
    runs.push(kept(start, own.join(), words));
  }
  return runs;
}

function Editor({ text, onClose }: { text: string; onClose(text?: string): void }) {
  const area = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => area.current?.focus(), []);
  const submit = () => {
    // A text area turns every line ending into "\n", and the model may tell them apart.
    const ending = text.match(/\r\n?/)?.[0] ?? "\n";
    onClose(area.current?.value.replaceAll("\n", ending));
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Escape") onClose();
    else if (event.key === "Enter" && (event.ctrlKey || event.metaKey || event.shiftKey)) submit();
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  return (
    <div class="editor">
      <textarea ref={area} aria-label="Text" dir="auto" defaultValue={text} onKeyDown={onKeyDown} />
      <button type="button" class="primary" onClick={submit}>
        Explain
      </button>
    </div>
  );
}
