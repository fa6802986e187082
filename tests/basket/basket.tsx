/** The basket's half of the front end. Its test copies it to js/explain/modalities/. */

import { rovingToggle, toggleGroup } from "../toggles";
import type { Modality, Props } from "./modality";

interface BasketView {
  kind: "basket";
  goods: string[];
}

declare module "../payloads" {
  interface Views {
    basket: BasketView;
  }
}

export const basket: Modality<BasketView> = { Instance: Basket };

function Basket({ scene, view }: Props<BasketView>) {
  return (
    <div {...toggleGroup(scene, "The basket")}>
      {view.goods.map((good, feature) => (
        <kbd key={good} class="word" {...rovingToggle(scene, feature, !feature)}>
          {good}
        </kbd>
      ))}
    </div>
  );
}
