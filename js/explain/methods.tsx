/** The two proximities that the equation can have, and the switch between them. */

import type { Method } from "./payloads";
import type { Scene } from "./scene";

interface Entry {
  title: string;
  /** How much a sample counts, from 0 to 1, if it hides this many of all the features. */
  proximity(hidden: number, all: number, width: number): number;
  gist: string;
}

export const METHODS: Record<Method, Entry> = {
  lime: {
    title: "LIME",
    proximity: (hidden, all, width) =>
      Math.exp(-((1 - Math.sqrt(1 - hidden / all)) ** 2) / (2 * width ** 2)),
    gist: "What matters near this input",
  },
  shapley: {
    title: "Shapley",
    // It is infinite at both ends, which are drawn at the top of the scale.
    proximity: (hidden, all) => (hidden % all ? (0.8 * (all - 1)) / hidden / (all - hidden) : 1),
    gist: "What sets this output apart from the average",
  },
};

/** Given a width, each side also draws its proximity. */
export function MethodSwitch({
  scene: { kernel, instance },
  width,
}: {
  scene: Scene;
  width?: number;
}) {
  const chosen = kernel.latest("method", kernel.get("_settings").method);
  const all = instance.features.length;
  const sizes = Math.min(all, 40);
  return (
    <fieldset
      class={width ? "methods drawn" : "methods"}
      aria-label={width ? "Proximities" : "Method"}
    >
      {(Object.keys(METHODS) as Method[]).map((method) => {
        const { title, proximity, gist } = METHODS[method];
        return (
          <button
            key={method}
            type="button"
            title={gist}
            aria-pressed={method === chosen}
            onClick={() => method === chosen || kernel.send("method", method)}
          >
            {title}
            {width && (
              <>
                <span aria-hidden="true">
                  {Array.from({ length: sizes + 1 }, (_, i) => (
                    <i
                      key={i}
                      style={`height:${100 * proximity(Math.round((all * i) / sizes), all, width)}%`}
                    />
                  ))}
                </span>
                <small>
                  <span>none hidden</span>
                  all hidden
                </small>
                {gist}
              </>
            )}
          </button>
        );
      })}
    </fieldset>
  );
}
