/** Any representation as a row of toggles. */

import { type Scene, verb } from "../scene";
import { rovingToggle, toggleGroup } from "../toggles";

export function Custom({ scene }: { scene: Scene }) {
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
