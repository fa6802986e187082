import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";

/** A component, with no hooks, that is drawn again only when something that it reads has changed. */
export function memo<Props>(
  View: (props: Props) => ComponentChildren,
  reads: (props: Props) => unknown[],
) {
  return (props: Props) => useMemo(() => View(props), reads(props));
}
