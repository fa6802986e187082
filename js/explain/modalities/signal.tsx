/** Each channel's waveform over its weighted windows. Audio plays as the model hears it. */

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { Slider } from "../../shared/slider";
import type { Kernel } from "../kernel";
import type { Arc, Box } from "../links";
import type { Example } from "../payloads";
import { describe, verb } from "../scene";
import { rovingToggle, usePaintGroup } from "../toggles";
import type { Modality, Props } from "./modality";
import styles from "./signal.css";

const WIDTH = 1000;
const SPLITS = { window: "Windows", channel: "Channels", cell: "Both" };
// In pixels.
const [LOWEST, TALLEST, ALL_LANES] = [15, 56, 420];

interface SignalView {
  kind: "signal";
  /** For each channel, its lower and upper outline, from 0 to 1. */
  tracks: number[][][];
  edges: number[];
  extent: string;
  /** What one feature is. A channel's cells are together, in order of time. */
  unit: keyof typeof SPLITS;
  names: string[] | null;
  /** How many further channels have no track. */
  omitted: number;
  /** The first and the last. */
  dates: string[] | null;
  audible: boolean;
  /** Whether the other splits are offered. */
  divisible: boolean;
}

declare module "../payloads" {
  interface Views {
    signal: SignalView;
  }
}

export const signal: Modality<SignalView> = { Instance: Signal, Preview, bend, styles };

function Signal({ scene, view }: Props<SignalView>) {
  const { kernel, instance } = scene;
  const { tracks, names, unit } = view;
  const [seconds, stop] = useSound(kernel);
  const boxes = instance.features.map((_, feature) => place(view, feature));
  const windows = view.edges.length - 1;
  const latest = kernel.latest("features", windows);
  const asked = typeof latest === "number" ? latest : windows;
  const lane = Math.max(LOWEST, Math.min(ALL_LANES / tracks.length, TALLEST));
  const weighty = new Set([...scene.shown.keys()].map((feature) => boxes[feature]?.y));
  const [first, last] = view.dates ?? ["0", view.extent];
  return (
    <>
      <div class="caption">
        <span>
          Click or drag to {verb(scene)} {unit}s
        </span>
        {view.divisible && scene.live && (
          <fieldset class="choices" aria-label="Split by">
            {Object.entries(SPLITS).map(([noun, name]) => (
              <button
                key={noun}
                type="button"
                class="link"
                aria-pressed={noun === unit}
                onClick={() => noun !== unit && kernel.send("features", `${noun}s`)}
              >
                {name}
              </button>
            ))}
          </fieldset>
        )}
        {view.audible && scene.live && (
          <button
            type="button"
            class="link"
            title="Play the audio as the model hears it"
            onClick={() => (seconds ? stop() : kernel.send("listen", null))}
          >
            <span aria-hidden="true">{seconds ? "■" : "▶"}</span> {seconds ? "Silence" : "Play"}
          </button>
        )}
      </div>
      <div class="lanes">
        {names && (
          <ol aria-hidden="true">
            {names.map((name, row) => (
              <li
                key={name}
                dir="auto"
                title={name}
                data-index={unit === "channel" ? row : undefined}
                data-weighty={(unit !== "window" && weighty.has(row)) || undefined}
              >
                <span>{name}</span>
              </li>
            ))}
          </ol>
        )}
        <svg
          key={instance.revision}
          class="waveform"
          viewBox={`0 0 ${WIDTH} ${tracks.length}`}
          preserveAspectRatio="none"
          style={`height:${Math.max(190, Math.round(lane) * tracks.length)}px`}
          {...usePaintGroup(scene, `The signal's ${unit}s`, { inOrder: unit !== "cell" })}
        >
          <title>The signal</title>
          {boxes.map((box, feature) => (
            <rect key={feature} class="window" {...box} {...rovingToggle(scene, feature, !feature)}>
              <title>{describe(scene, feature)}</title>
            </rect>
          ))}
          {useMemo(
            () => tracks.map((track, row) => <polygon key={row} points={outline(track, row)} />),
            [tracks],
          )}
          {[...scene.hidden].map((feature) => (
            <rect key={`veil ${feature}`} class="veil" {...boxes[feature]} />
          ))}
          {seconds > 0 && (
            <path
              class="playhead"
              d={`M0,0V${tracks.length}`}
              style={`animation-duration:${seconds}s`}
            />
          )}
        </svg>
        <div class="axis aside">
          <span>{first}</span>
          {view.omitted > 0 && (
            <span>
              first {tracks.length} of {tracks.length + view.omitted} channels
            </span>
          )}
          <span>{last}</span>
        </div>
      </div>
      {scene.live && unit !== "channel" && (
        <Slider
          label="Windows"
          value={asked}
          text={`${asked}`}
          min={2}
          max={unit === "cell" ? Math.max(2, Math.min(50, Math.floor(2000 / tracks.length))) : 100}
          onInput={(value) => kernel.send("features", value)}
        />
      )}
    </>
  );
}

/** Where a feature lies, with one unit of height for each track. */
function place({ edges, tracks, unit }: SignalView, feature: number) {
  const windows = edges.length - 1;
  const [start = 0, end = 0] = edges.slice(feature % windows);
  const height = unit === "window" ? tracks.length : 1;
  return {
    x: WIDTH * start,
    y: Math.floor(feature / windows),
    width: WIDTH * (end - start),
    height,
  };
}

function Preview({ view, example: { hidden } }: Props<SignalView> & { example: Example }) {
  const joint = view.unit === "window";
  // Many tracks would be a blur at this size, so then only the gaps are drawn.
  const drawn = joint ? view.tracks.slice(0, 1) : view.tracks.length > 6 ? [] : view.tracks;
  const gaps = hidden.map((feature) => {
    const { x, y, width } = place(view, feature);
    return `M${x},${y}v1h${width}v-1`;
  });
  return (
    <svg
      viewBox={`0 0 ${WIDTH} ${joint ? 1 : view.tracks.length}`}
      preserveAspectRatio="none"
      aria-hidden="true"
    >
      {drawn.map((track, row) => (
        <polygon key={row} points={outline(track, row)} />
      ))}
      {!drawn.length && <rect width={WIDTH} height={view.tracks.length} opacity={0.5} />}
      <path d={gaps.join("")} />
    </svg>
  );
}

function bend(a: Box, b: Box): Arc {
  if (a.top !== b.top || a.bottom - a.top < 100) {
    const aside = 18 + Math.abs(a.y - b.y) / 4;
    const lift = Math.min(Math.abs(a.x - b.x) / 5, 24);
    return [
      [a.x, a.y],
      [a.x + aside - lift, a.y - lift],
      [b.x + aside - lift, b.y - lift],
      [b.x, b.y],
    ];
  }
  const foot = a.top + 54;
  const head = foot - Math.min(28 + Math.abs(a.x - b.x) / 6, 66);
  return [
    [a.x, foot],
    [a.x, head],
    [b.x, head],
    [b.x, foot],
  ];
}

function outline([low = [], high = []]: number[][], row: number): string {
  const point = (level: number, place: number) =>
    `${((WIDTH * (place + 0.5)) / low.length).toFixed(1)},${(row + 0.93 - 0.86 * level).toFixed(3)}`;
  return [...high.map(point), ...low.map(point).reverse()].join(" ");
}

/** Plays what Python sends. Gives the length of what is playing, or zero, and a way to stop it. */
function useSound(kernel: Kernel): [seconds: number, stop: () => void] {
  const [seconds, setSeconds] = useState(0);
  const audio = useRef<HTMLAudioElement | null>(null);
  kernel.onFile.wav = (_, wav) => {
    audio.current?.pause();
    const url = URL.createObjectURL(
      new Blob([wav as DataView<ArrayBuffer>], { type: "audio/wav" }),
    );
    const player = new Audio(url);
    player.onplaying = () => setSeconds(player.duration);
    player.onpause = () => {
      setSeconds(0);
      URL.revokeObjectURL(url);
    };
    audio.current = player;
    player.play();
  };
  useEffect(() => () => audio.current?.pause(), []);
  return [seconds, () => audio.current?.pause()];
}
