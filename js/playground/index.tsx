import type { RenderProps } from "@anywidget/types";
import { watchKernel } from "../shared/connection";
import base from "../shared/styles.css";
import { followTheme } from "../shared/theme";
import { controls } from "./controls";
import { figures } from "./figures";
import { Kernel } from "./kernel";
import { type Find, MARKUP } from "./markup";
import own from "./playground.css";
import { plot } from "./plot";

function render({ model, el }: RenderProps) {
  const host = el.appendChild(document.createElement("div"));
  // JupyterLab would otherwise read keys typed here as notebook commands.
  host.dataset.lmSuppressShortcuts = "true";
  const root = host.attachShadow({ mode: "open" });
  root.innerHTML = `<style>${base}${own}</style>${MARKUP}`;
  const find = ((selector: string) => root.querySelector(selector)) as Find;
  const kernel = new Kernel(model);
  const parts = [plot(find, kernel), controls(find, kernel), () => figures(find, kernel)];
  kernel.onChange = () => {
    for (const draw of parts) draw();
    find(".card").dataset.state = kernel.waiting ? "waiting" : "done";
  };
  kernel.onChange();
  const stops = [followTheme(host), watchKernel(model, el, kernel.disconnect)];
  return () => {
    for (const stop of stops) stop();
    kernel.close();
    host.remove();
  };
}

export default { render };
