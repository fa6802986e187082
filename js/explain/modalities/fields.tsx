/** A slider, menu, switch or text box, fitted to a column's type. */

import type { ComponentType } from "preact";
import { useState } from "preact/hooks";
import { Range } from "../../shared/slider";
import type { Position } from "../payloads";
import { parsed, wording } from "./amounts";

export interface Field {
  name: string;
  feature: number;
  control: "number" | "date" | "duration" | "menu" | "switch" | "box";
  gaps: boolean;
  /** Whether its values have an order. */
  ranked: boolean;
  options: string[];
  /** A slider's least value, greatest value and step. */
  range: number[];
}

interface Props {
  field: Field;
  position: Position;
  /** The position of the row that is explained. */
  own: Position;
  id: string;
  /** The model's output along the slider, and the scale to draw it on. */
  profile?: { points: number[][]; low: number; high: number };
  /** The stretch of a slider that suggestions may use. */
  band?: Position[];
  onMove(position: Position): void;
}

/** A text box that keeps what is being typed, and reports it on Enter or on leaving. */
export function Typed(props: {
  label: string;
  text: string;
  list?: string;
  blank?: string;
  onEnter(text: string): void;
}) {
  const [draft, setDraft] = useState<string | null>(null);
  return (
    <input
      type="text"
      dir="auto"
      aria-label={props.label}
      list={props.list}
      placeholder={props.blank ?? "missing"}
      value={draft ?? props.text}
      onInput={(event) => setDraft(event.currentTarget.value)}
      onChange={(event) => {
        setDraft(null);
        props.onEnter(event.currentTarget.value);
      }}
    />
  );
}

function Profile({ field, profile }: Pick<Props, "field" | "profile">) {
  if (!profile) return null;
  const [min = 0, max = 0] = field.range;
  const [positions = [], outputs = []] = profile.points;
  const { low, high } = profile;
  const line = positions.map((position, index) => {
    const level = ((outputs[index] ?? low) - low) / (high - low || 1);
    return `${(position - min) / (max - min || 1)},${0.95 - 0.9 * level}`;
  });
  return (
    <svg class="profile" viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
      <polygon points={`0,1 ${line.join(" ")} 1,1`} />
      <polyline points={line.join(" ")} />
    </svg>
  );
}

/** Python reads a date, and says what is wrong with any text that is not a value. */
export function entered({ control, range }: Field, typed: string): Position {
  return !typed.trim() ? null : control === "date" ? typed : parsed(typed, range);
}

function Scale({ field, position, own, profile, band, onMove }: Props) {
  const [min = 0, max = 0, step = 1] = field.range;
  const write = (value: Position) => wording(field.control, field.range, value, own);
  const text = write(position);
  // The ends count too, so that the slider keeps its length while it is dragged.
  const letters = Math.max(...[position, own, min, max].map((value) => write(value).length));
  const [from, to] = (band ?? []).map((end, side) =>
    typeof end === "number" ? Math.max(0, Math.min((end - min) / (max - min || 1), 1)) : side,
  );
  return (
    <span
      class="scale"
      data-missing={position === null || undefined}
      style={`--letters:${Math.min(letters, 19)}`}
    >
      <Range
        label={field.name}
        value={typeof position === "number" ? position : min}
        text={text}
        min={min}
        max={max}
        step={step}
        onInput={onMove}
      />
      {band && <i class="band" style={`--from:${from};--to:${to}`} />}
      <Profile field={field} profile={profile} />
      {field.control === "duration" ? (
        <span aria-hidden="true">{text}</span>
      ) : (
        <Typed
          label={`Type a value for ${field.name}`}
          text={position === null ? "" : text}
          onEnter={(typed) => onMove(entered(field, typed))}
        />
      )}
    </span>
  );
}

function Menu({ field, position, onMove }: Props) {
  return (
    <select
      aria-label={field.name}
      value={typeof position === "string" ? "other" : (position ?? "")}
      onChange={({ currentTarget: { value } }) => onMove(value ? Number(value) : null)}
    >
      {field.options.map((option, index) => (
        <option key={index} value={index}>
          {option}
        </option>
      ))}
      {typeof position === "string" && <option value="other">{position}</option>}
      {(field.gaps || position === null) && <option value="">(missing)</option>}
    </select>
  );
}

function Switch({ field, position, onMove }: Props) {
  return (
    <label class="switch">
      <input
        type="checkbox"
        role="switch"
        aria-label={field.name}
        aria-checked={position === 1}
        checked={position === 1}
        onChange={(event) => onMove(Number(event.currentTarget.checked))}
      />
      <span aria-hidden="true">{position === null ? "missing" : position ? "True" : "False"}</span>
    </label>
  );
}

function Box({ field, position, id, onMove }: Props) {
  return (
    <>
      <Typed
        label={field.name}
        text={`${position ?? ""}`}
        list={id}
        onEnter={(text) => onMove(text || null)}
      />
      <datalist id={id}>
        {field.options.map((option) => (
          <option key={option} value={option} />
        ))}
      </datalist>
    </>
  );
}

const CONTROLS: Record<Field["control"], ComponentType<Props>> = {
  number: Scale,
  date: Scale,
  duration: Scale,
  menu: Menu,
  switch: Switch,
  box: Box,
};

export function FieldControl(props: Props) {
  const { field, position, own, onMove } = props;
  const Control = CONTROLS[field.control];
  return (
    <>
      <Control {...props} />
      {position !== own && (
        <button
          type="button"
          class="link undo"
          aria-label={`Undo the change to ${field.name}`}
          title="Undo"
          onClick={() => onMove(own)}
        >
          ↺
        </button>
      )}
    </>
  );
}
