import type { RenderProps } from "@anywidget/types";
import { widget } from "../shared/mount";
import plots from "../shared/plots/plots.css";
import { drawBeneath } from "./beneath";
import { Explore } from "./explore";
import features from "./features.css";
import feedback from "./feedback.css";
import frame from "./frame.css";
import instances from "./instances.css";
import { Kernel } from "./kernel";

const overview = widget(Kernel, Explore, frame + features + instances + feedback + plots);

export default {
  render(props: RenderProps) {
    const stops = [overview.render(props), drawBeneath(props)];
    return () => {
      for (const stop of stops) stop();
    };
  },
};
