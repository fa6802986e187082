import type { RenderProps } from "@anywidget/types";
import { render as draw } from "preact";
import { watchKernel } from "../shared/connection";
import { followTheme } from "../shared/theme";
import { Explain } from "./explain";
import { Kernel } from "./kernel";
import { styles } from "./styles";

function mount(el: HTMLElement, kernel: Kernel) {
  const host = el.appendChild(document.createElement("div"));
  // JupyterLab would otherwise read keys typed here as notebook commands.
  host.dataset.lmSuppressShortcuts = "true";
  const root = host.attachShadow({ mode: "open" });
  // It would also cancel Enter in a text box, since that is a line break inside a cell.
  root.addEventListener("beforeinput", (event) => event.stopPropagation());
  const stopTheme = followTheme(host);
  draw(
    <>
      <style>{styles}</style>
      <Explain kernel={kernel} />
    </>,
    root,
  );
  return () => {
    stopTheme();
    kernel.close();
    draw(null, root);
    host.remove();
  };
}

function render({ model, el }: RenderProps) {
  const kernel = new Kernel(model);
  const stops = [watchKernel(model, el, kernel.disconnect), mount(el, kernel)];
  return () => {
    for (const stop of stops) stop();
  };
}

// A saved page inlines this module, whose exports nothing can then reach.
const saved = globalThis.document?.querySelector("body>script#ipylime-saved");
if (saved) mount(document.body, new Kernel(JSON.parse(saved.textContent)));

export default { render };
