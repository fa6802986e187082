/** How it works has a bundle of its own, which Python sends when the panel is first opened. */

import { type ComponentType, Fragment, h } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { modality, Preview, Thumbnail } from "../modalities";
import { FAMILIES } from "../surrogates";
import type { Props } from "./workings";

/** What that bundle imports from this one. js/build.mjs leaves the same paths out of it. */
const LENT: Record<string, object> = {
  preact: { Fragment, h },
  "preact/hooks": { useState },
  "../modalities": { modality, Preview, Thumbnail },
  "../surrogates": { FAMILIES },
};

let Panel: ComponentType<Props> | undefined;

async function load(code: string) {
  const url = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  const bundle = await import(url).finally(() => URL.revokeObjectURL(url));
  Panel ??= bundle.default((path: string) => LENT[path]).Panel;
}

export function HowItWorks(props: Props) {
  const { kernel } = props.scene;
  useLayoutEffect(() => {
    if (!Panel) load(kernel.get("_workings_bundle") ?? "").then(() => kernel.onChange());
  }, []);
  return Panel ? <Panel {...props} /> : null;
}
