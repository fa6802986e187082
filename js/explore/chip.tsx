/** A mark or a filter, which a click takes away. */

import type { ComponentChildren } from "preact";

interface Props {
  label: string;
  remove(): void;
  children: ComponentChildren;
}

export function Chip({ label, remove, children }: Props) {
  return (
    // The second click of a double click lands on the next chip, which has moved into its place.
    <button type="button" class="chip" aria-label={label} onClick={(e) => e.detail > 1 || remove()}>
      {children} <span class="quiet">×</span>
    </button>
  );
}
