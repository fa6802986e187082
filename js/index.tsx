import type { RenderProps } from "@anywidget/types";
import { render as draw } from "preact";
import { Explain } from "./explain";
import { Kernel } from "./kernel";
import { styles } from "./styles";
import { followTheme } from "./theme";

function render({ model, el }: RenderProps) {
  const host = el.appendChild(document.createElement("div"));
  // JupyterLab would otherwise read keys typed here as notebook commands.
  host.dataset.lmSuppressShortcuts = "true";
  const root = host.attachShadow({ mode: "open" });
  // It would also cancel Enter in a text box, since that is a line break inside a cell.
  root.addEventListener("beforeinput", (event) => event.stopPropagation());
  const kernel = new Kernel(model);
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

export default { render };
