/** One weight for each feature. */

import type { Scene } from "../scene";
import { Bars } from "./bars";
import { Waterfall } from "./waterfall";

export function Linear({ scene }: { scene: Scene }) {
  const { result, instance } = scene;
  if (result.waterfall) return <Waterfall scene={scene} waterfall={result.waterfall} />;
  const terms = result.weights.map(({ feature, ...rest }) => ({ features: [feature], ...rest }));
  return (
    <Bars scene={scene} terms={terms} title="Weights">
      <p class="aside">
        {terms.length
          ? `A weight is one ${instance.noun}'s average effect over many nearby inputs, so one change can move the model by more or less.`
          : `No ${instance.noun} has a weight.`}
        {terms.length > 0 && !result.exact && " Lines show 95% intervals."}
      </p>
    </Bars>
  );
}
