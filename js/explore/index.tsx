import type { RenderProps } from "@anywidget/types";
import { render as draw } from "preact";
import base from "../shared/styles.css";
import { followTheme } from "../shared/theme";
import { Explore } from "./explore";
import features from "./features.css";
import feedback from "./feedback.css";
import frame from "./frame.css";
import instances from "./instances.css";
import { Kernel } from "./kernel";

function render({ model, el }: RenderProps) {
  const host = el.appendChild(document.createElement("div"));
  // JupyterLab would otherwise read keys typed here as notebook commands.
  host.dataset.lmSuppressShortcuts = "true";
  const root = host.attachShadow({ mode: "open" });
  root.addEventListener("beforeinput", (event) => event.stopPropagation());
  const kernel = new Kernel(model);
  const stopTheme = followTheme(host);
  draw(
    <>
      <style>{[base, frame, features, instances, feedback].join("")}</style>
      <Explore kernel={kernel} />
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
