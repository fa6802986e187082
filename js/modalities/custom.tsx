/** Any representation as a row of toggles. */

import type { Scene } from "../scene";
import { rovingToggle, toggleGroup } from "../toggles";

export function Custom({ scene }: { scene: Scene }) {
  return (
    <>
      <div class="caption">
        <span>Click a feature to hide it</span>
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
