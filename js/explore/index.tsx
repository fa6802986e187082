import { widget } from "../shared/mount";
import plots from "../shared/plots/plots.css";
import { Explore } from "./explore";
import features from "./features.css";
import feedback from "./feedback.css";
import frame from "./frame.css";
import instances from "./instances.css";
import { Kernel } from "./kernel";

export default widget(Kernel, Explore, frame + features + instances + feedback + plots);
