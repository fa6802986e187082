/** A photo, or any other single picture. */

import type { Example } from "../payloads";
import styles from "./image.css";
import { idOf, type Modality, type Props } from "./modality";
import { bend, type Pictured, Regions } from "./regions";

interface Region {
  path: string;
  box: [left: number, top: number, right: number, bottom: number];
}

interface ImageView extends Pictured {
  kind: "image";
  transposed: boolean;
  regions: Region[];
}

declare module "../payloads" {
  interface Views {
    image: ImageView;
  }
}

export const image: Modality<ImageView> = {
  Instance: (props) => <Regions noun="image" {...props} />,
  Preview,
  tiled: true,
  Thumbnail,
  bend,
  styles,
};

function Thumbnail({ view, feature }: { view: ImageView; feature: number }) {
  const region = view.regions[feature];
  if (!region) return null;
  const [left, top, right, bottom] = region.box;
  return (
    <svg
      class={view.coarse ? "thumbnail coarse" : "thumbnail"}
      aria-hidden="true"
      viewBox={`${left} ${top} ${right - left} ${bottom - top}`}
      preserveAspectRatio="xMidYMid slice"
    >
      <use href={`#${idOf(view, "picture")}`} />
    </svg>
  );
}

function Preview({ view, example: { hidden, point } }: Props<ImageView> & { example: Example }) {
  const { width, height } = view;
  return (
    <svg viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
      <clipPath id={idOf(view, `sample-${point}`)}>
        <path d={hidden.map((one) => view.regions[one]?.path).join("")} clip-rule="evenodd" />
      </clipPath>
      <use href={`#${idOf(view, "picture")}`} />
      <image
        href={view.filled}
        clip-path={`url(#${idOf(view, `sample-${point}`)})`}
        {...{ width, height, preserveAspectRatio: "none" }}
      />
    </svg>
  );
}
