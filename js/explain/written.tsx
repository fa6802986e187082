/** What a model wrote, of which any stretch can be chosen, and what it writes after an edit. */

import { Fragment } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { KINDS } from "../shared/kinds";
import type { Reply, Span, Written } from "./payloads";
import type { Scene } from "./scene";

/** A word, or what lies between two. Its ends count code points, as Python does. */
interface Unit {
  text: string;
  start: number;
  stop: number;
  blank: boolean;
}

function unitsOf(text: string, piece: Span): Unit[] {
  const [points, cuts] = [[...text], new Set([0, ...piece])];
  let end = 0;
  for (const { segment } of new Intl.Segmenter([], { granularity: "word" }).segment(text)) {
    end += [...segment].length;
    cuts.add(end);
  }
  const ends = [...cuts].sort((one, other) => one - other);
  return ends.slice(1).map((stop, place) => {
    const [start = 0] = [ends[place]];
    const own = points.slice(start, stop).join("");
    return { text: own, start, stop, blank: !own.trim() };
  });
}

export function Answer({ scene, written }: { scene: Scene; written: Written }) {
  const { kernel, result, live } = scene;
  const length = useMemo(() => [...written.answer].length, [written.answer]);
  const piece = kernel.latest("piece", written.piece);
  const whole = piece[1] - piece[0] === length;
  const { output } = kernel.get("_answer");
  const gloss = KINDS[result.kind].gloss;
  const last = kernel.get("_reply");
  const reply = (live || last?.runs) && last;
  const edited = scene.off.size > 0 || !!reply;
  return (
    <section class="written" aria-label="The answer">
      <div>
        <div class="caption">
          <span>
            {live && length && whole ? "Answer: select any stretch to explain it" : "Answer"}
          </span>
          {live && !whole && (
            <button type="button" class="link" onClick={() => kernel.send("piece", [0, length])}>
              Whole answer
            </button>
          )}
          {gloss && <Chance text={gloss(result.prediction)} />}
        </div>
        <Stretches scene={scene} text={written.answer} piece={piece} whole={whole} />
      </div>
      {(live || reply) && (
        <div aria-live="polite">
          <div class="caption">
            <span>Now writes</span>
            {gloss && edited && output !== null && (
              <Chance text={`the ${whole ? "answer" : "stretch"} now has ${gloss(output)}`} />
            )}
          </div>
          {reply ? (
            <Rewritten scene={scene} reply={reply} whole={whole} />
          ) : (
            <p class="quiet hint">Hide some of the input, and see what the model writes then.</p>
          )}
        </div>
      )}
    </section>
  );
}

function Chance({ text }: { text: string }) {
  return <span class="chance">{text}</span>;
}

const STEPS: Record<string, number> = { ArrowRight: 1, ArrowLeft: -1 };

function Stretches(props: { scene: Scene; text: string; piece: Span; whole: boolean }) {
  const { scene, text, piece, whole } = props;
  const units = useMemo(() => unitsOf(text, piece), [text, ...piece]);
  const words = units.filter(({ blank }) => !blank);
  const anchor = useRef<Unit | null>(null);
  const [drawn, setDrawn] = useState<Span | null>(null);
  const [start, stop] = drawn ?? (whole ? [0, 0] : piece);
  const upTo = (unit: Unit): Span => {
    const from = anchor.current ?? unit;
    return [Math.min(from.start, unit.start), Math.max(from.stop, unit.stop)];
  };
  const wordAt = (event: PointerEvent) => {
    const root = (event.currentTarget as Element).getRootNode() as ShadowRoot;
    const found = root.elementFromPoint(event.clientX, event.clientY) as HTMLElement | null;
    return words.find((word) => `${word.start}` === found?.dataset.start);
  };
  const handlers = {
    tabIndex: 0,
    role: "group" as const,
    "aria-label": "The answer's words. Arrow keys choose one, and with Shift several.",
    onPointerDown(event: PointerEvent) {
      const word = wordAt(event);
      if (!word || event.button) return;
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      if (!event.shiftKey) anchor.current = word;
      setDrawn(upTo(word));
    },
    onPointerMove(event: PointerEvent) {
      const word = drawn && wordAt(event);
      if (word) setDrawn(upTo(word));
    },
    onPointerUp() {
      if (drawn) scene.kernel.send("piece", drawn);
      setDrawn(null);
    },
    onPointerCancel: () => setDrawn(null),
    onDragStart: (event: DragEvent) => event.preventDefault(),
    onKeyDown(event: KeyboardEvent) {
      const step = STEPS[event.key];
      if (!step) return;
      event.preventDefault();
      event.stopPropagation();
      const chosen = words.filter((word) => word.start >= start && word.stop <= stop);
      const leftwards = event.shiftKey ? anchor.current?.stop === stop : step < 0;
      const last = chosen.at(leftwards ? 0 : -1);
      const word = last ? words[words.indexOf(last) + step] : words.at(step < 0 ? -1 : 0);
      if (!word) return;
      if (!(event.shiftKey && last)) anchor.current = word;
      scene.kernel.send("piece", upTo(word));
    },
  };
  const draw = (from: number, to: number) =>
    units
      .filter((unit) => unit.start >= from && unit.stop <= to)
      .map((unit) => (
        <span key={unit.start} data-start={unit.blank ? undefined : unit.start}>
          {unit.text}
        </span>
      ));
  if (!words.length) return <p class="quiet hint">The model wrote nothing.</p>;
  return (
    <div class="prose" dir="auto" data-testid="answer" {...(scene.live && handlers)}>
      {draw(0, start)}
      {stop > start && <mark>{draw(start, stop)}</mark>}
      {draw(stop, Infinity)}
    </div>
  );
}

function Rewritten({ scene, reply, whole }: { scene: Scene; reply: Reply; whole: boolean }) {
  const { kernel, instance } = scene;
  const { runs, says, paused, error } = reply;
  if (!runs || kernel.pending("hidden").length || kernel.pending("suggestion").length) {
    const resting = !runs && (paused || !!error);
    return (
      <p class="quiet hint">
        <span role={error ? "alert" : undefined}>
          {error ?? (resting ? "The model has not been asked." : "Writing…")}
        </span>{" "}
        {resting && (
          <button type="button" onClick={() => kernel.send("resume", null)}>
            Write
          </button>
        )}
      </p>
    );
  }
  const remarks = [
    !runs.some(([, old, fresh]) => old || fresh)
      ? "The same answer."
      : !runs.some(([same, , fresh]) => (same + fresh).trim())
        ? "It writes nothing."
        : says && !whole && "It still has the stretch that you chose.",
    reply.one_of_many && `This is for the likeliest stand-in of each hidden ${instance.noun}.`,
  ];
  return (
    <>
      <div class="prose" dir="auto" data-testid="reply">
        {runs.map(([same, old, fresh], place) => (
          <Fragment key={place}>
            {same}
            {old && <del>{old}</del>}
            {fresh && <ins>{fresh}</ins>}
          </Fragment>
        ))}
      </div>
      <p class="aside">{remarks.filter(Boolean).join(" ")}</p>
    </>
  );
}
