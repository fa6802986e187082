/** Weights for features and for pairs of them, and the sum that they come to. */

import { signed } from "../../shared/readable";
import type { Sum } from "../payloads";
import { counts, type Scene } from "../scene";
import { Bars } from "./bars";

export function Pairs({ scene, form: { intercept, terms } }: { scene: Scene; form: Sum }) {
  const { noun } = scene.instance;
  const added = terms.reduce((sum, term) => sum + (counts(scene, term) ? term.weight : 0), 0);
  const figure = (value: number) =>
    signed(Math.abs(value) < 1e-9 * scene.largest ? 0 : value, scene.largest || 1);
  const plain = (value: number) => figure(value).replace("+", "");
  return (
    <Bars scene={scene} terms={terms} title="Weights and pairs">
      <p class="sum">
        <span class="quiet">start</span> {plain(intercept)}
        <span class="quiet">, kept bars</span> {figure(added)}
        <span class="quiet">, total</span> <b>{plain(intercept + added)}</b>
      </p>
      <p class="aside">
        {terms.some(({ features }) => features.length > 1)
          ? `Each ${noun}'s bar counts while it is kept. A pair's bar counts on top, only while both are kept.`
          : `No two ${noun}s clearly act together, so these are the plain weights.`}
        {terms.length > 0 && !scene.result.exact && " Lines show 95% intervals."}
      </p>
    </Bars>
  );
}
