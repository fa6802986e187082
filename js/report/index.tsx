/** The saved page of a data set. It is never a widget, so its channel leads nowhere. */

import { Channel } from "../shared/channel";
import { mount } from "../shared/mount";
import plots from "../shared/plots/plots.css";
import { Page } from "./report";
import own from "./report.css";

const report = JSON.parse(document.querySelector("body>script#ipylime-saved")?.textContent ?? "");
const channel = new Channel();
channel.absence = "saved";
mount(document.body, channel, () => <Page report={report} />, plots + own);
