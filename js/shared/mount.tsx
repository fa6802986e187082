/** Putting a widget on the page, in a shadow root that follows the host's theme and kernel. */

import type { AnyModel, RenderProps } from "@anywidget/types";
import { type ComponentType, render as draw } from "preact";
import { useLayoutEffect, useReducer } from "preact/hooks";
import type { AnyChannel } from "./channel";
import { watchKernel } from "./connection";
import { keepKeys } from "./keys";
import base from "./styles.css";
import { followTheme } from "./theme";

// An answer that comes within this long is drawn together with the command that asked for it.
// Painting the command alone would only keep the page from reading the answer.
const GRACE_MS = 30;

type Card<Kernel> = ComponentType<{ kernel: Kernel }>;

export function mount<Kernel extends AnyChannel>(
  el: HTMLElement,
  kernel: Kernel,
  Card: Card<Kernel>,
  styles: string,
) {
  const host = el.appendChild(document.createElement("div"));
  const root = host.attachShadow({ mode: "open" });
  keepKeys(host, root);
  const stopTheme = followTheme(host);
  let undrawn = 0;
  const mark = () => root.querySelector(".card")?.setAttribute("data-state", kernel.state);
  kernel.onSend = () => {
    mark();
    undrawn ||= setTimeout(() => kernel.onChange(), GRACE_MS);
  };
  // The next press must act on what the last one did.
  for (const press of ["keydown", "pointerdown"]) {
    root.addEventListener(press, () => undrawn && kernel.onChange(), { capture: true });
  }
  function Following() {
    const [, redraw] = useReducer((renders: number, _: null) => renders + 1, 0);
    useLayoutEffect(mark);
    kernel.onChange = () => {
      clearTimeout(undrawn);
      undrawn = 0;
      redraw(null);
    };
    return <Card kernel={kernel} />;
  }
  draw(
    <>
      <style>{base + styles}</style>
      <Following />
    </>,
    root,
  );
  return () => {
    clearTimeout(undrawn);
    stopTheme();
    kernel.close();
    draw(null, root);
    host.remove();
  };
}

/** A bundle's default export. */
export function widget<Kernel extends AnyChannel>(
  Kind: new (model: AnyModel) => Kernel,
  Card: Card<Kernel>,
  styles: string,
) {
  return {
    render({ model, el }: RenderProps) {
      const kernel = new Kind(model);
      // The output that the notebook keeps gives way for as long as this view is on the page.
      const still = `.${model.get("_still_name")}`;
      const veil = el.appendChild(document.createElement("style"));
      veil.textContent = `${still},.jp-OutputArea-child:has(>*>${still}){display:none!important}`;
      const stops = [
        () => veil.remove(),
        watchKernel(model, el, () => kernel.disconnect()),
        mount(el, kernel, Card, styles),
      ];
      return () => {
        for (const stop of stops) stop();
      };
    },
  };
}
