/** Choosing the values that suggestions may give to one column. */

import type { Commands, Limit, Position } from "../payloads";
import { wording } from "./amounts";
import { entered, type Field, Typed } from "./fields";

type Choice = Commands["range"]["choice"];
export type Chosen = Partial<Limit> | null;

/** A choice that Python has yet to confirm, as it will come back. */
export function expected(choice: Choice): Chosen {
  return typeof choice === "string" ? { way: choice } : choice;
}

/** The stretch of a slider that is allowed, if it is one stretch. */
export function band(limit: Chosen, now: Position): Position[] | undefined {
  if (limit?.way) return limit.way === "up" ? [now, null] : [null, now];
  return limit?.ends?.some((end) => end !== null) ? limit.ends : undefined;
}

interface Props {
  field: Field;
  limit: Chosen;
  own: Position;
  onChoose(choice: Choice): void;
}

export function Limits({ field, limit, own, onChoose }: Props) {
  const { name, control, range, options } = field;
  const ends = limit?.ends ?? [null, null];
  const allowed = limit?.options ?? [...options.keys()];
  const chip = (label: string, on: boolean, choice: Choice, fixed?: boolean) => (
    <button
      key={label}
      type="button"
      aria-pressed={on}
      aria-disabled={fixed}
      onClick={() => fixed || onChoose(choice)}
    >
      {label}
    </button>
  );
  const bound = (side: number, typed: string) => {
    const next = ends.map((end, place) => (place === side ? entered(field, typed) : end));
    onChoose(next.some((end) => end !== null) ? { ends: next } : null);
  };
  return (
    <fieldset class="limits" aria-label={`Suggestions for ${name}`}>
      Suggest
      {chip("any", !limit, null)}
      {field.ranked &&
        (["up", "down"] as const).map((way) => chip(`only ${way}`, limit?.way === way, way))}
      {control === "menu"
        ? options.map((option, index) => {
            const on = allowed.includes(index);
            const next = on ? allowed.filter((other) => other !== index) : [...allowed, index];
            const choice =
              next.length < options.length ? { options: next.sort((a, b) => a - b) } : null;
            return chip(option, on, choice, index === own);
          })
        : control !== "duration" && (
            <span>
              {ends.map((end, side) => (
                <>
                  {side ? " to " : "from "}
                  <Typed
                    label={`${side ? "Highest" : "Lowest"} ${name}`}
                    blank="any"
                    text={end === null ? "" : wording(control, range, end, null)}
                    onEnter={(typed) => bound(side, typed)}
                  />
                </>
              ))}
            </span>
          )}
    </fieldset>
  );
}
