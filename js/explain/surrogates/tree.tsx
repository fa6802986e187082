/** A decision tree from the top down, with the path of the instance as now edited lit. */

import { KINDS } from "../../shared/kinds";
import { share } from "../../shared/readable";
import type { Node } from "../payloads";
import type { Scene } from "../scene";
import { Chip, outcomes } from "./parts";

function leaves(node: Node): Node[] {
  return node.split ? [...leaves(node.split.kept), ...leaves(node.split.hidden)] : [node];
}

export function Tree({ scene, form }: { scene: Scene; form: Node }) {
  const { result, instance } = scene;
  const values = leaves(form).map(({ value }) => value);
  const level = result.level ?? KINDS[result.kind].level;
  const flips = level !== null && Math.min(...values) < level && Math.max(...values) > level;
  const outcome = outcomes(scene, values, flips ? level : form.value);

  const draw = ({ split, value, coverage }: Node, lit: boolean) => {
    if (!split) {
      return (
        <div class="leaf" aria-current={lit || undefined}>
          {outcome(value)}
          <small title="The share of nearby inputs that end here">
            <span class="spoken">, covers </span>
            {share(coverage)}
          </small>
        </div>
      );
    }
    const answers = split.feature in result.opposites ? ["yes", "no"] : ["kept", "hidden"];
    const taken = scene.off.has(split.feature) ? 1 : 0;
    const branches = [split.kept, split.hidden].map((node, place) => ({
      node,
      place,
      width: leaves(node).length,
      lit: lit && place === taken,
    }));
    const total = branches.reduce((sum, { width }) => sum + width, 0);
    return (
      <>
        <Chip scene={scene} feature={split.feature} />
        <svg viewBox={`0 0 ${total} 2`} preserveAspectRatio="none" aria-hidden="true">
          {branches.map(({ place, width, lit }) => {
            const end = place ? total - width / 2 : width / 2;
            const d = `M${total / 2},0C${total / 2},1.6 ${end},0.4 ${end},2`;
            return <path key={place} d={d} data-lit={lit || undefined} />;
          })}
        </svg>
        <ul>
          {branches.map(({ node, place, width, lit }) => (
            <li key={place} class="node" style={`flex:${width}`} data-lit={lit || undefined}>
              <small>{answers[place]}</small>
              {draw(node, lit)}
            </li>
          ))}
        </ul>
      </>
    );
  };
  return (
    <div class="pane tree">
      <div class="caption">
        <span>
          Tree for <bdi>{result.name}</bdi>
        </span>
      </div>
      <fieldset class="node" aria-label="Tree" data-lit style={`--leaves:${values.length}`}>
        {draw(form, true)}
      </fieldset>
      <p class="aside">
        {form.split
          ? "The bold path is the input as it now stands. Each leaf gives the model's average output and, below it, the share of nearby inputs that end there."
          : `No ${instance.noun} is worth a question.`}
      </p>
    </div>
  );
}
