/** The choice of family: a menu with each one's fit, and a nudge when another fits clearly better. */

import type { Settings } from "./payloads";
import type { Scene } from "./scene";
import { FAMILIES } from "./surrogates";

type Choice = Settings["family"];

const CHOICES = [...Object.keys(FAMILIES), "auto"] as Choice[];
const title = (choice: Choice) => (choice === "auto" ? "Best fit" : FAMILIES[choice].title);

export function FamilyMenu({ scene: { kernel, result } }: { scene: Scene }) {
  const chosen = kernel.latest("family", kernel.get("_settings").family);
  const fidelities = kernel.get("_families")?.fidelities;
  return (
    <span class="family picker" title="The kind of explanation. Changing it costs no model calls">
      <span aria-hidden="true">
        {chosen === "auto" ? `Best: ${title(result.family).toLowerCase()}` : title(chosen)}
      </span>
      <select
        aria-label="Family"
        value={chosen}
        onChange={(event) => kernel.send("family", event.currentTarget.value as Choice)}
      >
        {CHOICES.map((choice) => (
          <option key={choice} value={choice}>
            {title(choice)}
            {fidelities && ` · R² ${fidelities[choice].toFixed(2)}`}
          </option>
        ))}
      </select>
    </span>
  );
}

export function Nudge({ scene: { kernel } }: { scene: Scene }) {
  const { better, fidelities } = kernel.get("_families") ?? {};
  if (!better) return null;
  return (
    <button
      type="button"
      class="link nudge"
      title={`Switch to ${title(better).toLowerCase()}, with R² ${fidelities?.[better].toFixed(2)}`}
      onClick={({ currentTarget }) => {
        kernel.send("family", better);
        // This button is about to go, and a keyboard user would lose their place with it.
        const menu = currentTarget.closest(".card")?.querySelector<HTMLElement>(".family select");
        menu?.focus({ preventScroll: true });
      }}
    >
      {FAMILIES[better].better} <span aria-hidden="true">▸</span>
    </button>
  );
}
