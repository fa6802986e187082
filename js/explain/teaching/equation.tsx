/** The paper's equation 1. Each term lights the control that sets it, and a click goes there. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { count, number } from "../../shared/readable";
import type { Scene } from "../scene";
import { FAMILIES } from "../surrogates";

const slider = (label: string) => `footer .slider:has([aria-label="${label}"])`;

export function Equation({ scene, lit }: { scene: Scene; lit: string }) {
  const { kernel, instance, result } = scene;
  const { kernel_width, num_features } = kernel.get("_settings");
  const [pointed, setPointed] = useState("");
  const all = instance.features.length;
  const term = (
    key: string,
    sign: ComponentChildren,
    name: string,
    now: string,
    control: string,
  ) => (
    <button
      type="button"
      class="link"
      aria-label={`${key}, ${name}: ${now}. Go to its control`}
      data-lit={lit.includes(key) || undefined}
      onPointerEnter={() => setPointed(control)}
      onPointerLeave={() => setPointed("")}
      onFocus={() => setPointed(control)}
      onBlur={() => setPointed("")}
      onClick={({ currentTarget }) =>
        currentTarget
          .closest(".card")
          ?.querySelector<HTMLElement>(`${control} :is(select,input,[data-feature],[aria-pressed])`)
          ?.focus()
      }
    >
      <i>{sign}</i>
      <b>{name}</b>
      <bdi>{now}</bdi>
    </button>
  );
  const nearness = (
    <>
      π<sub>x</sub>
    </>
  );
  const most = num_features === "auto" ? "auto" : `at most ${Math.min(num_features ?? all, all)}`;
  return (
    <fieldset class="equation" aria-label="Equation 1 of the LIME paper">
      <style>{pointed && `${pointed}{outline:2px solid var(--for);outline-offset:3px}`}</style>
      {term("ξ", "ξ(x)", "Instance", count(all, instance.noun), ".panes>:first-child")}
      <span>= argmin</span>
      {term(
        "G",
        <sub>g ∈ G</sub>,
        "Family",
        FAMILIES[result.family].title.toLowerCase(),
        ".family",
      )}
      <div>
        {term("L", "L", "Samples", `misfit ${(1 - result.fidelity).toFixed(2)}`, slider("Samples"))}
        <span>(</span>
        {term("f", "f", "Model", result.name, ".target")}
        <span>
          , <i>g</i>,
        </span>
        {result.waterfall
          ? term("π", nearness, "Method", "Shapley", "footer .methods")
          : term("π", nearness, "Locality", number(kernel_width), slider("Locality"))}
        <span>)</span>
      </div>
      <span>+</span>
      {term("Ω", "Ω(g)", "Features", result.waterfall ? "all count" : most, slider("Features"))}
    </fieldset>
  );
}
