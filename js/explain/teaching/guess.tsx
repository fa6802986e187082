/** Guess first: what stands in place of the covered weights, and then how the guess did. */

import { count } from "../../shared/readable";
import { Thumbnail } from "../modalities";
import type { Scene } from "../scene";
import { type Marking, markings } from "./marking";

function Pick({ scene, feature }: { scene: Scene; feature: number }) {
  return (
    <>
      <Thumbnail scene={scene} feature={feature} />
      <bdi>{scene.instance.labels[feature]}</bdi>
    </>
  );
}

/** For a button that is about to go, with which a keyboard user would lose their place. */
function handOver({ currentTarget }: Event, ...selectors: string[]) {
  const card = (currentTarget as Element).closest(".card");
  const watch = new MutationObserver(() => {
    if ((currentTarget as Element).isConnected) return;
    watch.disconnect();
    const heirs = selectors.map((selector) => card?.querySelector<HTMLElement>(selector));
    heirs.find((heir) => heir?.checkVisibility())?.focus();
  });
  if (card) watch.observe(card, { childList: true, subtree: true });
}

const CHART = [".panes>:last-child :is(input,button)", "header button"];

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
        onClick={(event) => {
          handOver(event, ".verdict button", ...CHART);
          kernel.send("guess", false);
        }}
      >
        Reveal
      </button>
    </div>
  );
}

export function Verdict({ scene }: { scene: Scene }) {
  return (
    <div class="verdict" aria-live="polite">
      {!scene.veiled && scene.picks.size > 0 && (
        <>
          <div>
            {markings(scene).map((marking) => (
              <Marks key={marking.model} scene={scene} marking={marking} />
            ))}
          </div>
          <button
            type="button"
            class="link"
            onClick={(event) => {
              handOver(event, ...CHART);
              scene.forget();
            }}
          >
            Dismiss
          </button>
        </>
      )}
    </div>
  );
}

// Of more picks than this, the wrong ones are only counted.
const MOST_LISTED = 6;

function Marks({ scene, marking }: { scene: Scene; marking: Marking }) {
  const { instance, picks } = scene;
  const { model, places, top, hits, missed } = marking;
  const remark = (feature: number) => {
    const place = places.get(feature);
    const tied = [...places].some(([other, at]) => other !== feature && at === place);
    return place ? `${tied ? "joint " : ""}no. ${place}` : "not used";
  };
  return (
    <div data-model={model}>
      <b>
        {model !== undefined && <bdi>{model}: </bdi>}
        {!top
          ? `No ${instance.noun} matters here.`
          : picks.size > top
            ? `${hits.length} of your ${picks.size} picks ${hits.length === 1 ? "is" : "are"} in the top ${top}.`
            : `You found ${hits.length} of the top ${count(top, instance.noun)}.`}
      </b>
      <ul class="picks" aria-label="Your guess">
        {[...(picks.size > MOST_LISTED ? hits : picks), ...missed].map((feature) => (
          <li key={feature} data-index={feature} data-missed={!picks.has(feature) || undefined}>
            {picks.has(feature) ? hits.includes(feature) ? "✓" : "✗" : <small>missed</small>}{" "}
            <Pick scene={scene} feature={feature} /> <small>{remark(feature)}</small>
          </li>
        ))}
      </ul>
    </div>
  );
}
