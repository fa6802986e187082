/** The table of families. src/ipylime/surrogates/families.py lists the same names. */

import type { ComponentType } from "preact";
import type { Family, Forms } from "../payloads";
import type { Scene } from "../scene";
import { Linear } from "./linear";
import { Pairs } from "./pairs";
import { Rules } from "./rules";
import { Tree } from "./tree";

interface Entry<Form> {
  View: ComponentType<{ scene: Scene; form: Form }>;
  title: string;
  /** How the header suggests it. */
  better: string;
}

export const FAMILIES: { [Name in Family]: Entry<Forms[Name]> } = {
  linear: { View: Linear, title: "Weights", better: "weights fit better" },
  pairs: { View: Pairs, title: "Pairs", better: "pairs fit better" },
  tree: { View: Tree, title: "Tree", better: "a tree fits better" },
  rules: { View: Rules, title: "Rules", better: "rules fit better" },
};

export function SurrogateView({ scene }: { scene: Scene }) {
  const { family, form } = scene.result;
  const { View } = FAMILIES[family] as Entry<Forms[Family]>;
  return <View scene={scene} form={form} />;
}
