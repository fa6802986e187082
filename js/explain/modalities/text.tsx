/** The whole text, highlighted by weight. */

import { Fragment, type VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { marksOf, underlined } from "../marks";
import { describe, verb } from "../scene";
import { rovingToggle, toggle, toggleGroup } from "../toggles";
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

/** The text in short runs. A change touches few words, so most runs need no new render. */
function Words({ scene, view }: Props<TextView>) {
  const marks = marksOf(scene);
  const runs = useMemo(
    () => new Map<number, [looks: string, run: VNode]>(),
    [view, JSON.stringify(marks)],
  );
  const offsets = useMemo(() => {
    let at = 0;
    return ["", ...(marks.length ? view.pieces : [])].map((piece) => {
      at += [...piece].length;
      return at;
    });
  }, [runs]);
  const marked = [...scene.shown.keys(), ...scene.hidden, ...scene.picks];
  const looks = new Map(marked.map((feature) => [feature, JSON.stringify(toggle(scene, feature))]));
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
  for (let start = 0; start < view.pieces.length; start += 2 * RUN) {
    const owners = view.owners.slice(start / 2, start / 2 + RUN);
    const now = [scene.live, scene.covered, ...owners.map((feature) => looks.get(feature))].join();
    if (runs.get(start)?.[0] === now) continue;
    const pieces = view.pieces.slice(start, start + 2 * RUN);
    const words = pieces.map((piece, place) => draw(piece, start + place));
    runs.set(start, [now, <Fragment key={start}>{words}</Fragment>]);
  }
  return <>{[...runs.values()].map(([, run]) => run)}</>;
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
