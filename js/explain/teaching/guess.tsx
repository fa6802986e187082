/** Guess first: what stands in place of the covered weights, and then how the guess did. */

import { count } from "../../shared/readable";
import { Thumbnail } from "../modalities";
import type { Scene } from "../scene";

function Pick({ scene, feature }: { scene: Scene; feature: number }) {
  return (
    <>
      <Thumbnail scene={scene} feature={feature} />
      <bdi>{scene.instance.labels[feature]}</bdi>
    </>
  );
}

export function Cover({ scene }: { scene: Scene }) {
  const { kernel, instance, result, picks } = scene;
  return (
    <div class="pane cover">
      <h3>
        Which {instance.noun}s matter most for <bdi>{result.name}</bdi>?
      </h3>
      <ul class="picks" aria-label="Your guess" aria-live="polite">
        {[...picks].map((feature) => (
          <li key={feature} data-index={feature}>
            <Pick scene={scene} feature={feature} />
          </li>
        ))}
        {!picks.size && <li class="quiet">Pick a few, for or against.</li>}
      </ul>
      <button
        type="button"
        class="primary"
        onClick={({ currentTarget }) => {
          kernel.send("guess", false);
          // This button is about to go, and a keyboard user would lose their place with it.
          const next = currentTarget.closest(".card")?.querySelector<HTMLElement>(".tools button");
          next?.focus({ preventScroll: true });
        }}
      >
        Reveal
      </button>
    </div>
  );
}

export function Verdict({ scene }: { scene: Scene }) {
  const { result, instance, picks } = scene;
  const terms = result.form && "terms" in result.form ? result.form.terms : null;
  const order = terms?.flatMap((term) => term.features) ?? result.weights.map((one) => one.feature);
  const ranked = [...new Set(order)];
  const top = ranked.slice(0, picks.size);
  const missed = top.filter((feature) => !picks.has(feature));
  const remark = (feature: number) =>
    ranked.includes(feature) ? `no. ${ranked.indexOf(feature) + 1}` : "not used";
  return (
    <div class="verdict" aria-live="polite">
      {!scene.covered && picks.size > 0 && (
        <>
          <b>
            {top.length
              ? `You found ${top.length - missed.length} of the top ${count(top.length, instance.noun)}.`
              : `No ${instance.noun} matters here.`}
          </b>
          <ul class="picks" aria-label="Your guess">
            {[...picks, ...missed].map((feature) => (
              <li key={feature} data-index={feature} data-missed={!picks.has(feature) || undefined}>
                {picks.has(feature) ? top.includes(feature) ? "✓" : "✗" : <small>missed</small>}{" "}
                <Pick scene={scene} feature={feature} /> <small>{remark(feature)}</small>
              </li>
            ))}
          </ul>
          <button type="button" class="link" onClick={scene.forget}>
            Dismiss
          </button>
        </>
      )}
    </div>
  );
}
