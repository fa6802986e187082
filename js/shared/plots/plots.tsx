/** A beeswarm and a dependence plot, linked by their brushes and by the dot under the pointer. */

import { useMemo, useState } from "preact/hooks";
import { Name } from "../name";
import { count, number, signed } from "../readable";
import { type Box, Dots, type Pointing } from "./dots";
import {
  type Axis,
  axis,
  type Brush,
  extent,
  type Lane,
  type Range,
  rounded,
  roundStep,
  type Scale,
  type Swarm,
  within,
} from "./lanes";

interface Props {
  swarm: Swarm;
  noun: string;
  /** The column of the dependence plot, and those that it can be. */
  chosen: string | null;
  names: string[];
  choose(name: string): void;
  brushes: Brush[];
  setBrushes(brushes: Brush[]): void;
  opened: number | null;
  open(row: number): void;
}

interface PartProps {
  lane: Lane;
  brush: Brush | undefined;
  set(brush: Pick<Brush, "weights" | "values"> | null): void;
  pointing: Pointing;
}

// Steps of the golden ratio scatter neighbours evenly, and the same way in every drawing.
export const scatter = (rank: number) => ((rank * 0.618034 + 0.5) % 1) - 0.5;

export function Plots(props: Props) {
  const { swarm, noun, chosen, choose, brushes } = props;
  const { lanes, target, importance, measure } = swarm;
  const heading = measure.charAt(0).toUpperCase() + measure.slice(1);
  const [hovered, hover] = useState<number | null>(null);
  const pointing = { ringed: [hovered, props.opened], hover, open: props.open };
  const weights = useMemo(
    () =>
      axis(
        extent(
          lanes.flatMap((lane) => lane.weights),
          [0],
        ),
      ),
    [lanes],
  );
  const part = (lane: Lane): PartProps => {
    const own = (brush: Brush) => brush.name === lane.name && brush.target === target;
    const others = brushes.filter((brush) => !own(brush));
    return {
      lane,
      pointing,
      brush: brushes.find(own),
      set: (made) =>
        props.setBrushes(made ? [...others, { name: lane.name, target, ...made }] : others),
    };
  };
  const detailed = lanes.find(({ name }) => name === chosen);
  const valued = lanes.some(({ scale }) => scale);
  const thinned = lanes.some(({ rows, total }) => rows.length < total);
  if (!lanes.length) return <p class="aside">No feature has a weight for “{target}”.</p>;
  return (
    <div class="plots" data-valued={valued || undefined}>
      <figure class="swarm" aria-label="Beeswarm">
        <figcaption class="caption">
          <span>
            {heading} for “<bdi>{target}</bdi>” in {count(swarm.count, noun)}
          </span>
          {valued && (
            <span class="tones">
              low <i /> high value
            </span>
          )}
        </figcaption>
        {lanes.map((lane, place) => (
          <div class="lane" key={lane.name}>
            <button
              type="button"
              class="link"
              disabled={!lane.scale}
              aria-pressed={valued ? lane === detailed : undefined}
              title={`Mean absolute ${measure} ${number(importance[place] ?? 0)}`}
              style={`--share:${(100 * (importance[place] ?? 0)) / (importance[0] || 1)}%`}
              onClick={() => choose(lane.name)}
            >
              <Name text={lane.name} />
            </button>
            <Strip {...part(lane)} along={weights} />
          </div>
        ))}
        <Ticks along={weights} ticks={weightTicks(weights)} />
      </figure>
      {detailed?.scale && (
        <figure class="dependence" aria-label="Dependence">
          <figcaption class="caption">
            <label>
              {heading} against the value of{" "}
              <select value={chosen ?? ""} onChange={(event) => choose(event.currentTarget.value)}>
                {props.names.map((name) => (
                  <option key={name} value={name}>
                    {name}
                  </option>
                ))}
              </select>
            </label>
          </figcaption>
          <Dependence key={detailed.name} {...part(detailed)} scale={detailed.scale} />
        </figure>
      )}
      <p class="aside">
        {hovered === null ? (
          `Each dot is one ${noun}. Drag to filter the ${noun}s, or click a dot to open it.${
            thinned ? " A sample of the dots is drawn, and a filter applies to all." : ""
          } ${swarm.remark}`
        ) : (
          <b>
            Open {noun} #{hovered}
          </b>
        )}
      </p>
    </div>
  );
}

function weightTicks({ value, length }: Axis): [number, string][] {
  const step = roundStep(length, 7);
  const [first, last] = [Math.ceil(value(0) / step), Math.floor(value(1) / step)];
  return Array.from({ length: last - first + 1 }, (_, i) => (first + i) * step).map((at) => [
    at,
    at ? signed(at, step).charAt(0) + number(Math.abs(at)) : "0",
  ]);
}

interface TicksProps {
  along: Axis;
  ticks: [number, string][];
  upright?: boolean;
}

function Ticks({ along, ticks, upright }: TicksProps) {
  const longest = Math.max(...ticks.map(([, text]) => text.length));
  return (
    <div
      class={upright ? "ticks upright" : "ticks"}
      data-slanted={(!upright && longest * ticks.length > 56) || undefined}
      aria-hidden="true"
    >
      {ticks.map(([place, text]) => (
        <bdi key={place} title={text} style={`--at:${100 * along.share(place)}%`}>
          {text}
        </bdi>
      ))}
    </div>
  );
}

const mapped = ([low, high]: Range, to: (end: number) => number): Range => [to(low), to(high)];
const flipped = ([low, high]: Range): Range => [1 - high, 1 - low];
const weightsIn = (shares: Range, along: Axis) =>
  rounded(mapped(shares, along.value), roundStep(along.length, 600));

function Strip({ lane, brush, set, pointing, along }: PartProps & { along: Axis }) {
  const points = useMemo(
    () =>
      lane.weights.map((weight, i): [number, number] => [
        along.share(weight),
        0.5 + 0.004 * (lane.offsets[i] ?? 0),
      ]),
    [lane, along],
  );
  const box: Box | null = brush ? { x: mapped(brush.weights, along.share), y: [0, 1] } : null;
  const made = (to: Box | null) => set(to && { weights: weightsIn(to.x, along), values: null });
  return (
    <Dots {...{ lane, points, box, pointing }} brush={made}>
      <i class="zero" style={`left:${100 * along.share(0)}%`} />
    </Dots>
  );
}

function Dependence({ lane, scale, brush, set, pointing }: PartProps & { scale: Scale }) {
  const { places, named, room } = scale;
  const [across, up, points] = useMemo(() => {
    const categories = new Map(named);
    const x = axis(extent(places, [...categories.keys()]), named.length ? room : 0);
    const y = axis(extent(lane.weights, [0]));
    const dots = places.map((place, i): [number, number] => [
      x.share(place + (categories.has(place) ? room * scatter(lane.rows[i] ?? 0) : 0)),
      1 - y.share(lane.weights[i] ?? 0),
    ]);
    return [x, y, dots];
  }, [lane]);
  const covered = ({ between, among }: NonNullable<Brush["values"]>): Range => {
    const ends = named.flatMap(([at, name]) =>
      among.includes(name) ? [at - 0.7 * room, at + 0.7 * room] : [],
    );
    return ends.length || between ? mapped(extent(ends, between ?? []), across.share) : [0, 0];
  };
  const box = brush && {
    x: brush.values ? covered(brush.values) : ([0, 1] as Range),
    y: flipped(mapped(brush.weights, up.share)),
  };
  const made = (to: Box | null) => {
    if (!to) return set(null);
    const [low, high] = mapped(to.x, across.value);
    const touched = named.filter(([at]) => within(at, [low - room / 2, high + room / 2]));
    const amounts = places.filter((place) => !named.some(([at]) => at === place));
    const [least, most] = amounts.length ? extent(amounts) : [Infinity, -Infinity];
    const ends: Range = [Math.max(low, least), Math.min(high, most)];
    const between = ends[0] <= ends[1] ? rounded(ends, scale.step) : null;
    const values = { between, among: touched.map(([, name]) => name) };
    set(between || touched.length ? { weights: weightsIn(flipped(to.y), up), values } : null);
  };
  return (
    <>
      <Ticks upright along={up} ticks={weightTicks(up)} />
      <Dots tall {...{ lane, points, pointing }} box={box ?? null} brush={made}>
        <i class="zero" style={`bottom:${100 * up.share(0)}%`} />
      </Dots>
      <Ticks along={across} ticks={[...scale.ticks, ...named]} />
    </>
  );
}
