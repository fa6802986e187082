/** A rule list in sentences, with the rule that decides the instance as now edited lit. */

import { output } from "../../shared/kinds";
import { share } from "../../shared/readable";
import type { Condition, RuleList } from "../payloads";
import type { Scene } from "../scene";
import { Chip, outcomes } from "./parts";

export function Rules({ scene, form: { rules, threshold } }: { scene: Scene; form: RuleList }) {
  const { result, instance } = scene;
  const values = rules.map(({ value }) => value);
  const outcome = outcomes(scene, values, threshold);
  const deciding = rules.findIndex(({ conditions }) =>
    conditions.every(({ feature, kept }) => kept !== scene.off.has(feature)),
  );
  const opening = (place: number) =>
    place < rules.length - 1 ? (place ? "Else if " : "If ") : place ? "Otherwise" : "Always";
  return (
    <div class="pane rules">
      <div class="caption" aria-hidden="true">
        <span>
          Rules for <bdi>{result.name}</bdi>
        </span>
        <span>expect</span>
        <span>precision</span>
        <span>coverage</span>
      </div>
      <ol aria-label="Rules">
        {rules.map(({ conditions, value, precision, coverage }, place) => (
          <li key={place} aria-current={place === deciding || undefined}>
            <p>
              {opening(place)}
              <Clause scene={scene} conditions={conditions} />
            </p>
            <span>
              <span class="spoken">, expect </span>
              {outcome(value)}
            </span>
            <span class="figure">
              <span class="spoken">, precision </span>
              {share(precision)}
            </span>
            <span class="figure">
              <span class="spoken">, coverage </span>
              {share(coverage)}
            </span>
          </li>
        ))}
      </ol>
      <p class="aside">
        {rules.length > 1
          ? `The first rule that holds decides. Coverage is the share of nearby inputs that it decides, and precision how often the model is then on the same side of ${output(threshold, result.kind)}.`
          : `No ${instance.noun} is worth a rule.`}
      </p>
    </div>
  );
}

/** Conditions in words. Neighbours in the same state share one verb: "a and b are kept". */
function Clause({ scene, conditions }: { scene: Scene; conditions: Condition[] }) {
  const { opposites } = scene.result;
  const parts = conditions.map(({ feature, kept }, place) => {
    const [joined, goesOn] = [-1, 1].map((step) => {
      const other = conditions[place + step];
      return other?.kept === kept && !(other.feature in opposites);
    });
    const text = kept ? undefined : opposites[feature];
    return (
      <span key={feature}>
        {place > 0 && " and "}
        <Chip scene={scene} feature={feature} text={text} />
        {!(feature in opposites) &&
          !goesOn &&
          ` ${joined ? "are" : "is"} ${kept ? "kept" : "hidden"}`}
      </span>
    );
  });
  return <>{parts}</>;
}
