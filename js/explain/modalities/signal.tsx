/** The waveform over its weighted windows. Audio plays as the model hears it. */

import { useEffect, useRef, useState } from "preact/hooks";
import { Slider } from "../../shared/slider";
import type { Kernel } from "../kernel";
import type { Arc, Box } from "../links";
import type { Example } from "../payloads";
import { describe, verb } from "../scene";
import { rovingToggle, usePaintGroup } from "../toggles";
import type { Modality, Props } from "./modality";
import styles from "./signal.css";

const WIDTH = 1000;

interface SignalView {
  kind: "signal";
  /** For each channel, its lower and upper outline, from 0 to 1. */
  tracks: number[][][];
  edges: number[];
  extent: string;
  audible: boolean;
  channels: number;
}

declare module "../payloads" {
  interface Views {
    signal: SignalView;
  }
}

export const signal: Modality<SignalView> = { Instance: Signal, Preview, bend, styles };

function Signal({ scene, view }: Props<SignalView>) {
  const { kernel, instance } = scene;
  const { tracks, edges } = view;
  const [seconds, stop] = useSound(kernel);
  const windows = instance.features.map((_, feature) => {
    const [start = 0, end = 0] = edges.slice(feature);
    return { x: WIDTH * start, width: WIDTH * (end - start), height: tracks.length };
  });
  const asked = Number(kernel.latest("features", windows.length));
  return (
    <>
      <div class="caption">
        <span>Click or drag to {verb(scene)} windows</span>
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
      <svg
        key={instance.revision}
        class="waveform"
        viewBox={`0 0 ${WIDTH} ${tracks.length}`}
        preserveAspectRatio="none"
        style={`height:${Math.max(190, 56 * tracks.length)}px`}
        {...usePaintGroup(scene, "The signal's windows", { inOrder: true })}
      >
        <title>The signal</title>
        {windows.map((box, feature) => (
          <rect key={feature} class="window" {...box} {...rovingToggle(scene, feature, !feature)}>
            <title>{describe(scene, feature)}</title>
          </rect>
        ))}
        {tracks.map((track, row) => (
          <polygon key={row} points={outline(track, row)} />
        ))}
        {[...scene.hidden].map((feature) => (
          <rect key={`veil ${feature}`} class="veil" {...windows[feature]} />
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
        <span>0</span>
        {view.channels > tracks.length && (
          <span>
            first {tracks.length} of {view.channels} channels
          </span>
        )}
        <span>{view.extent}</span>
      </div>
      {scene.live && (
        <Slider
          label="Windows"
          value={asked}
          text={`${asked}`}
          min={2}
          max={100}
          onInput={(value) => kernel.send("features", value)}
        />
      )}
    </>
  );
}

function Preview({ view, example: { hidden } }: Props<SignalView> & { example: Example }) {
  const bands = hidden.map((one) => [one, one + 1].map((end) => WIDTH * (view.edges[end] ?? 0)));
  return (
    <svg viewBox={`0 0 ${WIDTH} 1`} preserveAspectRatio="none" aria-hidden="true">
      <polygon points={outline(view.tracks[0] ?? [], 0)} />
      <path d={bands.map(([from, to]) => `M${from},0V1H${to}V0`).join("")} />
    </svg>
  );
}

function bend(a: Box, b: Box): Arc {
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
