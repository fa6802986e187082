/** Explore's end of the channel. */

import { Channel } from "../shared/channel";
import type { Browsing, Commands, Payloads } from "./payloads";

export class Kernel extends Channel<Payloads, Commands> {
  /** Where the controls stand: where the user last put them, or else where Python has them. */
  get view(): Browsing {
    return Object.assign({}, this.get("_view"), ...this.pending("browse"));
  }

  /** Opening an instance takes a moment, so only the last one that was clicked is worth it. */
  protected override control(name: keyof Commands) {
    return name === "open" ? name : null;
  }
}
