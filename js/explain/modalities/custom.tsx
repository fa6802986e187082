/** Any representation as a row of toggles. */

import { verb } from "../scene";
import { rovingToggle, toggleGroup } from "../toggles";
import type { Modality, Props } from "./modality";

interface CustomView {
  kind: "custom";
}

declare module "../payloads" {
  interface Views {
    custom: CustomView;
  }
}

export const custom: Modality<CustomView> = { Instance: Custom };

function Custom({ scene }: Props<CustomView>) {
  return (
    <>
      <div class="caption">
        <span>Click a feature to {verb(scene)} it</span>
      </div>
      <div class="chips" {...toggleGroup(scene, "Features")}>
        {scene.instance.labels.map((label, feature) => (
          <span key={label} class="word" dir="auto" {...rovingToggle(scene, feature, !feature)}>
            {label}
          </span>
        ))}
      </div>
    </>
  );
}
