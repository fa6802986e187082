/** The instance, drawn by whichever modality its view belongs to. */

import { Links } from "../links";
import type { Example, View, Views } from "../payloads";
import type { Scene } from "../scene";
import { Suggestions } from "../suggestions";
import { type Modality, struck } from "./modality";
import { parts } from "./parts";
import * as registry from "./registry";

const MODALITIES: { [Kind in keyof Views]: Modality<Views[Kind]> } = { ...registry, parts };

export const modalityStyles = Object.values(MODALITIES).map(({ styles = "" }) => styles);

export function modality({ instance }: Scene) {
  return MODALITIES[instance.view.kind] as Modality<View>;
}

export function InstanceView({ scene }: { scene: Scene }) {
  const { view } = scene.instance;
  const { Instance, bend } = modality(scene);
  const linked = scene.pairs.length > 0;
  return (
    <div class={`pane ${view.kind}${linked ? " linked" : ""}`}>
      <Instance scene={scene} view={view} />
      {linked && <Links scene={scene} bend={bend} />}
      {scene.live && !scene.veiled && <Suggestions scene={scene} />}
    </div>
  );
}

export function Thumbnail({ scene, feature }: { scene: Scene; feature: number }) {
  const Own = modality(scene).Thumbnail;
  return Own ? <Own view={scene.instance.view} feature={feature} /> : null;
}

export function Preview({ scene, example }: { scene: Scene; example: Example }) {
  const { view, features } = scene.instance;
  const Own = modality(scene).Preview;
  if (Own) return <Own scene={scene} view={view} example={example} />;
  const pieces = features.flatMap((name) => [" ", name]);
  return struck(pieces, [...features.keys()], example);
}
