/** The playground's end of the channel. */

import { Channel } from "../shared/channel";
import type { Commands, Payloads, Settings } from "./payloads";

export class Kernel extends Channel<Payloads, Commands> {
  protected override positional: (keyof Commands)[] = ["choose"];

  /** Where a control stands, which is ahead of Python during a drag. */
  setting<Name extends keyof Settings>(name: Name): Settings[Name] {
    return this.latest(name, this.get("_status").settings[name]);
  }
}

export interface Props {
  kernel: Kernel;
}
