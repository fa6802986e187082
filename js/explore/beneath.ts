/** The opened instance's widget, for marimo, which does not draw the box that holds both cards. */

import type { RenderProps } from "@anywidget/types";

/** Returns a function that stops. */
export function drawBeneath({ model, el, host }: RenderProps): () => void {
  let remove = () => {};
  const draw = async () => {
    remove();
    const reference: string | null = model.get("_beneath");
    if (!reference) return;
    const [place, ending] = [el.appendChild(document.createElement("div")), new AbortController()];
    remove = () => {
      ending.abort();
      place.remove();
    };
    await (await host.getWidget(reference)).render({ el: place, signal: ending.signal });
  };
  model.on("change:_beneath", draw);
  draw();
  return () => {
    model.off("change:_beneath", draw);
    remove();
  };
}
