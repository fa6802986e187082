/** The table of instance views. */

import type { ComponentType } from "preact";
import { Links } from "../links";
import type { View } from "../payloads";
import type { Scene } from "../scene";
import { Suggestions } from "../suggestions";
import { Custom } from "./custom";
import { Image, RegionThumbnail } from "./image";
import { Signal } from "./signal";
import { Row, Table } from "./table";
import { Text } from "./text";

type Views = {
  [Kind in View["kind"]]: ComponentType<{ scene: Scene; view: Extract<View, { kind: Kind }> }>;
};

const VIEWS: Views = { text: Text, image: Image, table: Table, signal: Signal, custom: Custom };

export function InstanceView({ scene }: { scene: Scene }) {
  const { view } = scene.instance;
  const Chosen = (
    view.kind === "table" && (scene.covered || scene.kernel.absence === "saved")
      ? Row
      : VIEWS[view.kind]
  ) as ComponentType<{ scene: Scene; view: View }>;
  const linked = scene.pairs.length > 0;
  return (
    <div class={`pane ${view.kind}${linked ? " linked" : ""}`}>
      <Chosen scene={scene} view={view} />
      {linked && <Links scene={scene} />}
      {scene.live && !scene.covered && <Suggestions scene={scene} />}
    </div>
  );
}

/** A small picture of a feature whose name says nothing. */
export function Thumbnail({ scene, feature }: { scene: Scene; feature: number }) {
  const { view } = scene.instance;
  return view.kind === "image" ? <RegionThumbnail view={view} feature={feature} /> : null;
}
