/** A scan or a video, a slice at a time, with a slider through the slices. */

import { useMemo, useState } from "preact/hooks";
import { Range } from "../../shared/slider";
import type { Example } from "../payloads";
import type { Modality, Props } from "./modality";
import { bend, type Pictured, Regions } from "./regions";
import styles from "./volume.css";

interface VolumeView extends Omit<Pictured, "picture" | "filled" | "regions"> {
  kind: "volume";
  /** The slices that have a picture. A "place" is a position in this list. */
  shown: number[];
  pictures: string[];
  /** The same with every region hidden, or just one if they are all alike. */
  filled: string[];
  axes: string[];
  /** Frames per second. */
  rate: number | null;
  /** What a slice is called, and how many the volume has. */
  slice: string;
  count: number;
  /** Label maps of `rows` by `columns`, as a label and a length for each run. */
  maps: number[][];
  rows: number;
  columns: number;
  /** By place, its map. */
  mapped: number[];
  /** By feature, the place that shows it best. */
  peaks: number[];
}

declare module "../payloads" {
  interface Views {
    volume: VolumeView;
  }
}

export const volume: Modality<VolumeView> = {
  Instance: Volume,
  Preview,
  tiled: true,
  Thumbnail,
  bend,
  styles,
};

function Volume({ scene, view }: Props<VolumeView>) {
  // Until the user picks a slice, the weightiest is shown.
  const [picked, pick] = useState<{ at: number; of: string } | null>(null);
  const { shown, slice, rate } = view;
  const [leader] = scene.shown.keys();
  const weightiest = view.peaks[leader ?? -1];
  const own = picked?.of === `${shown}` ? picked.at : undefined;
  const place = own ?? weightiest ?? shown.length >> 1;
  const goTo = (at: number) => pick({ at, of: `${shown}` });
  const named = (index = 0) =>
    rate
      ? `${index} · ${(index / rate).toFixed(Math.max(0, Math.ceil(Math.log10(rate))))} s`
      : `${index}`;
  const text = named(shown[place]);
  const label = slice.replace(/./, (first) => first.toUpperCase());
  const still = useMemo(() => sliced(view, place), [view, place]);
  return (
    <Regions scene={scene} view={still} noun={slice}>
      <div class="slices">
        <span aria-hidden="true">{label}</span>
        <div>
          <Profile scene={scene} view={view} />
          <Range
            label={label}
            value={place}
            text={text}
            min={0}
            max={shown.length - 1}
            onInput={goTo}
          />
        </div>
        {/* As wide as the last, so that the track does not move under a drag. */}
        <b aria-hidden="true" style={`width:${named(shown.at(-1)).length}ch`}>
          {text}
        </b>
        {weightiest !== undefined && (
          <button
            type="button"
            title={`Go to the ${slice} that best shows the region with the largest weight`}
            onClick={() => goTo(weightiest)}
          >
            Weightiest
          </button>
        )}
      </div>
      {shown.length < view.count && (
        <p class="aside">
          {shown.length} of {view.count} {slice}s are drawn. The model gets them all.
        </p>
      )}
    </Regions>
  );
}

/** Where along the slider the weight lies. Each region's is spread evenly over its voxels. */
function Profile({ scene, view }: Props<VolumeView>) {
  const areas = useMemo(() => view.maps.map(areasIn), [view]);
  const sides = [1, -1].map((sign) => {
    const heights = view.mapped.map(() => 0);
    for (const { feature, weight } of scene.shown.values()) {
      const parts = view.mapped.map((map) => areas[map]?.[feature] ?? 0);
      const each = Math.max(0, sign * weight) / (parts.reduce((a, b) => a + b) || 1);
      for (const [place, part] of parts.entries())
        heights[place] = (heights[place] ?? 0) + each * part;
    }
    return heights;
  });
  const tallest = Math.max(...sides.flat()) || 1;
  return (
    <svg
      viewBox={`0 0 ${view.shown.length - 1 || 1} 1`}
      preserveAspectRatio="none"
      aria-hidden="true"
    >
      {sides.map((heights, against) => (
        <path
          key={against}
          data-side={against ? "against" : "for"}
          d={`M0,1${heights.map((height, place) => `L${place},${1 - height / tallest}`).join("")}V1`}
        />
      ))}
    </svg>
  );
}

function areasIn(runs: number[]) {
  const areas: number[] = [];
  for (let run = 0; run < runs.length; run += 2) {
    const [feature = 0, length = 0] = runs.slice(run, run + 2);
    areas[feature] = (areas[feature] ?? 0) + length;
  }
  return areas;
}

const traced = new WeakMap<number[], Pictured["regions"]>();

function sliced(view: VolumeView, place: number): Pictured {
  const runs = view.maps[view.mapped[place] ?? 0] ?? [];
  const regions = traced.get(runs) ?? trace(view, runs);
  traced.set(runs, regions);
  const [picture = "", filled = ""] = [view.pictures[place], view.filled[place] ?? view.filled[0]];
  return { ...view, picture, filled, regions };
}

/** Each region's outline. It joins the middles of the cells' sides, which rounds off the stairs. */
function trace({ rows, columns, width, height, peaks }: VolumeView, runs: number[]) {
  const labels = new Int16Array(rows * columns);
  for (let run = 0, start = 0; run < runs.length; run += 2) {
    const stop = start + (runs[run + 1] ?? 0);
    labels.fill(runs[run] ?? 0, start, stop);
    start = stop;
  }
  const at = (x: number, y: number) => (x < 0 || x >= columns ? -1 : labels[y * columns + x]);
  const walked = new Uint8Array(labels.length);
  const regions: Pictured["regions"] = peaks.map(() => undefined);
  for (const [cell, feature] of labels.entries()) {
    let [x, y, dx, dy] = [cell % columns, Math.floor(cell / columns), 1, 0];
    if (walked[cell] || at(x, y - 1) === feature) continue;
    // Along the top of this cell, and on around the region, keeping it on the right.
    const points: string[] = [];
    const mark = (ahead: number) => {
      const across = ((x + (1 + dy + ahead * dx) / 2) * width) / columns;
      const down = ((y + (1 - dx + ahead * dy) / 2) * height) / rows;
      points.push(`${across.toFixed(1)},${down.toFixed(1)}`);
    };
    do {
      if (dx > 0) walked[y * columns + x] = 1;
      mark(0);
      const [front, corner] = [at(x + dx, y + dy), at(x + dx + dy, y + dy - dx)];
      const straight = front === feature && corner !== feature;
      // Where three regions meet, or a cell is large, a rounded corner would leave a gap.
      const met = new Set([feature, front, corner, at(x + dy, y - dx)]).size;
      if (!straight && (met > 2 || front === undefined || front < 0 || width > 6 * columns))
        mark(1);
      if (front !== feature) [dx, dy] = [-dy, dx];
      else if (straight) [x, y] = [x + dx, y + dy];
      else [x, y, dx, dy] = [x + dx + dy, y + dy - dx, dy, -dx];
    } while (dx < 1 || y * columns + x !== cell);
    regions[feature] = { path: `${regions[feature]?.path ?? ""}M${points.join(" ")}Z` };
  }
  return regions;
}

function Thumbnail({ view, feature }: { view: VolumeView; feature: number }) {
  const { picture, regions, width, height } = sliced(view, view.peaks[feature] ?? 0);
  return (
    <svg class="thumbnail still" aria-hidden="true" viewBox={`0 0 ${width} ${height}`}>
      <image href={picture} {...{ width, height, preserveAspectRatio: "none" }} />
      <path d={regions[feature]?.path} />
    </svg>
  );
}

/** The slice of the weightiest region. A hidden region is drawn grey, whatever the fill. */
function Preview({ scene, view, example }: Props<VolumeView> & { example: Example }) {
  const [leader = 0] = scene.shown.keys();
  const { picture, regions, width, height } = sliced(view, view.peaks[leader] ?? 0);
  return (
    <svg class="still" viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
      <image href={picture} {...{ width, height, preserveAspectRatio: "none" }} />
      <path d={example.hidden.map((one) => regions[one]?.path ?? "").join("")} />
    </svg>
  );
}
