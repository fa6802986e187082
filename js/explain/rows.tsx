/** Stepping through the rows of a table. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { number } from "../shared/readable";
import type { Scene } from "./scene";

export function RowPicker({ scene: { kernel, instance } }: { scene: Scene }) {
  const row = kernel.latest("row", instance.row);
  const last = instance.rows - 1;
  const box = useRef<HTMLInputElement>(null);
  // The box is written only when the row changes, so a redraw takes neither its focus nor a digit.
  useLayoutEffect(() => {
    if (box.current) box.current.value = `${row}`;
  }, [row]);
  const asked = useRef({ row, revision: -1 });
  // A row that is refused outright leaves the last one on screen, and must not bar the way.
  const refused = asked.current.revision === instance.revision && kernel.get("_status").error;
  const from = refused ? asked.current.row : row;
  const go = (to: number) => {
    const chosen = Number.isInteger(to) ? Math.max(0, Math.min(to, last)) : row;
    if (box.current) box.current.value = `${chosen}`;
    asked.current = { row: chosen, revision: instance.revision };
    if (chosen !== row || instance.altered) kernel.send("row", chosen);
  };
  return (
    <span class="rows">
      <button type="button" class="link" aria-label="Previous row" onClick={() => go(from - 1)}>
        ‹
      </button>
      {instance.altered ? "not as in row" : "row"}
      <input
        ref={box}
        type="number"
        aria-label="Row"
        title={`By position, from 0 to ${number(last)}`}
        min={0}
        max={last}
        style={`width:${`${last}`.length + 2}ch`}
        onChange={(event) => go(event.currentTarget.valueAsNumber)}
      />
      <button type="button" class="link" aria-label="Next row" onClick={() => go(from + 1)}>
        ›
      </button>
    </span>
  );
}
