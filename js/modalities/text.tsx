/** The whole text, highlighted by weight. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { TextView } from "../payloads";
import { describe, type Scene, verb } from "../scene";
import { rovingToggle, toggleGroup } from "../toggles";

export function Text({ scene, view }: { scene: Scene; view: TextView }) {
  const [editing, setEditing] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const close = (text?: string) => {
    if (text !== undefined) scene.kernel.send("text", text);
    setEditing(false);
    button.current?.focus();
  };
  const length = view.pieces.reduce((sum, piece) => sum + piece.length, 0);
  return (
    <>
      <div class="caption">
        <span>
          {editing ? "Change the text" : `Click a ${scene.instance.noun} to ${verb(scene)} it`}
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
          {view.pieces.map((piece, place) => {
            const feature = view.owners[(place - 1) / 2];
            if (feature === undefined) return piece;
            const title = scene.shown.has(feature) ? describe(scene, feature) : undefined;
            return (
              <span
                key={place}
                class="word"
                title={title}
                {...rovingToggle(scene, feature, place === 1)}
              >
                {piece}
              </span>
            );
          })}
        </div>
      )}
    </>
  );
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
