/** A picture, with its regions tinted by weight, or filled in as the model gets them. */

import type { ComponentChildren } from "preact";
import { Slider } from "../../shared/slider";
import type { Arc, Box } from "../links";
import { marksOf } from "../marks";
import type { Marked } from "../payloads";
import { describe, side, tint, verb } from "../scene";
import { rovingToggle, usePaintGroup } from "../toggles";
import { idOf, type Props } from "./modality";
import { Outlines } from "./outlines";

const MASKS: [Marked, string][] = [
  ["for", "For"],
  ["against", "Against"],
  ["both", "Both"],
  ["none", "Model's view"],
];

export interface Pictured {
  picture: string;
  /** The picture with every region hidden. */
  filled: string;
  width: number;
  height: number;
  coarse: boolean;
  /** How many regions were asked for, which is seldom quite how many there are. */
  asked: number;
  /** By feature. A region may lie outside this picture. */
  regions: ({ path: string } | undefined)[];
}

interface RegionsProps extends Props<Pictured> {
  noun: string;
  children?: ComponentChildren;
}

/** `children` go under the picture. */
export function Regions({ scene, view, noun, children }: RegionsProps) {
  const { kernel, instance } = scene;
  const mask = kernel.latest("marked", kernel.get("_settings").marked);
  const { width, height, regions } = view;
  const outline = (features: Iterable<number>) =>
    [...features].map((feature) => regions[feature]?.path).join("");
  const marked = [...scene.shown.values()]
    .filter(({ weight }) => mask === "both" || mask === side(weight))
    .map(({ feature }) => feature)
    .filter((feature) => !scene.hidden.has(feature));
  const hidden = outline(scene.hidden);
  const unseen = scene.result.unseen ?? [];
  const dimmed = `M0,0H${width}V${height}H0Z${outline(marked)}${hidden}`;
  const asked = Number(kernel.latest("features", view.asked));
  const first = regions.findIndex((region) => region);
  const marks = marksOf(scene);
  const size = { width, height, preserveAspectRatio: "none" };
  return (
    <>
      <div class="caption">
        <span>
          {marks.length > 1 ? "Click a tag, or" : "Click or drag to"} {verb(scene)} regions
        </span>
        <fieldset class="choices" aria-label="Masks">
          {MASKS.slice(0, scene.covered ? 0 : scene.live || mask === "none" ? 4 : 3).map(
            ([which, name]) => (
              <button
                key={name}
                type="button"
                class="link"
                aria-pressed={mask === which}
                onClick={() => kernel.send("marked", which)}
              >
                {name}
              </button>
            ),
          )}
        </fieldset>
      </div>
      <Outlines scene={scene} marks={mask === "none" ? [] : marks} aspect={width / height}>
        <svg
          class="picture"
          viewBox={`0 0 ${width} ${height}`}
          {...usePaintGroup(scene, `The ${noun}'s regions`)}
        >
          <title>The {noun}</title>
          <defs>
            <clipPath id={idOf(view, "hidden")}>
              <path d={hidden} clip-rule="evenodd" />
            </clipPath>
            <pattern id="hatching" width="6" height="6" patternUnits="userSpaceOnUse">
              <path d="M0,0H6V6H0Z" opacity="0.45" />
              <path d="M-1,7L7,-1" stroke="#fff" stroke-opacity="0.6" />
            </pattern>
          </defs>
          <g class={view.coarse ? "coarse" : undefined}>
            <image id={idOf(view, "picture")} href={view.picture} {...size} />
            {hidden && (
              <image href={view.filled} clip-path={`url(#${idOf(view, "hidden")})`} {...size} />
            )}
          </g>
          {mask !== "none" && (
            <g class="masks">
              {marked.length > 0 && <path class="dimmed" d={dimmed} />}
              <path class="gone" d={hidden} />
              {marked.toReversed().map((feature) => (
                <path
                  key={feature}
                  class="marked"
                  d={outline([feature])}
                  {...tint(scene, feature)}
                />
              ))}
            </g>
          )}
          {unseen.length > 0 && <path class="unseen" d={outline(unseen)} fill="url(#hatching)" />}
          <g key={instance.revision}>
            {regions.map(
              (region, feature) =>
                region && (
                  <path
                    key={feature}
                    class="region"
                    d={region.path}
                    {...rovingToggle(scene, feature, feature === first)}
                  >
                    <title>
                      {describe(scene, feature)}
                      {unseen.includes(feature) && ": unseen, since the model crops it away"}
                    </title>
                  </path>
                ),
            )}
          </g>
        </svg>
      </Outlines>
      {children}
      {scene.live && (
        <Slider
          label="Regions"
          value={asked}
          text={`${regions.length}`}
          min={4}
          max={200}
          onInput={(value) => kernel.send("features", value)}
        />
      )}
    </>
  );
}

export function bend(a: Box, b: Box): Arc {
  if (a.x > b.x) return bend(b, a);
  const [dx, dy] = [(b.x - a.x) / 4, (b.y - a.y) / 4];
  return [
    [a.x, a.y],
    [a.x + dx + 0.6 * dy, a.y + dy - 0.6 * dx],
    [b.x - dx + 0.6 * dy, b.y - dy - 0.6 * dx],
    [b.x, b.y],
  ];
}
