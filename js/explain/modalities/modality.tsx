/** What the front end needs from any kind of instance. Only `Instance` is required. */

import type { ComponentType } from "preact";
import type { Bend } from "../links";
import type { Example } from "../payloads";
import type { Scene } from "../scene";

export interface Props<View> {
  scene: Scene;
  view: View;
}

export interface Modality<View> {
  /** The instance, with a toggle for each feature. */
  Instance: ComponentType<Props<View>>;
  /** One sample as the model got it. By default it is the features' names, some struck out. */
  Preview?: ComponentType<Props<View> & { example: Example }>;
  /** Whether the previews are tiles side by side, and not lines. */
  tiled?: true;
  /** A small picture of a feature whose name says nothing. */
  Thumbnail?: ComponentType<{ view: View; feature: number }>;
  /** The arc between the two features of a pair. By default it suits lines of words. */
  bend?: Bend;
  /** What becomes of a feature that a mask leaves out, if "is hidden" would mislead. */
  hiding?(view: View): string;
  styles?: string;
}

const serials = new WeakMap<object, number>();
let views = 0;

/** An element's id that no other view on the card has. */
export function idOf(view: object, name: string) {
  if (!serials.has(view)) serials.set(view, ++views);
  return `${name}-${serials.get(view)}`;
}

// More than this would be cut off anyway.
const MOST_PIECES = 120;

/** A preview in words. Each odd piece has an owner, and is struck out while that is hidden. */
export function struck(pieces: string[], owners: number[], { hidden }: Example) {
  return (
    <span dir="auto">
      {pieces
        .slice(0, MOST_PIECES)
        .map((piece, place) =>
          hidden.includes(owners[(place - 1) / 2] ?? -1) ? <del key={place}>{piece}</del> : piece,
        )}
    </span>
  );
}
