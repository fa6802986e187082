/** One view's line to Python: commands in order, and the steps that drive the explaining. */

import type { AnyModel } from "@anywidget/types";
import type { Commands, Payloads, View } from "./payloads";

type Command = { [Name in keyof Commands]: [name: Name, value: Commands[Name]] }[keyof Commands];

const TRAITS = ["_view", "_headline", "_features", "_instances", "_feedback", "_status"] as const;

// A second step waits in the kernel's queue, so the model never idles during a round trip.
const STEPS_AHEAD = 2;

export class Kernel {
  onChange = () => {};
  #name = Math.random().toString(36).slice(2);
  #model: AnyModel;
  #sent: Command[] = [];
  #queued: Command[] = [];
  #messages = 0;
  #asked = 0;

  constructor(model: AnyModel) {
    this.#model = model;
    for (const trait of TRAITS) model.on(`change:${trait}`, this.#update);
    this.#step();
  }

  close() {
    for (const trait of TRAITS) this.#model.off(`change:${trait}`, this.#update);
  }

  get<Trait extends keyof Payloads>(trait: Trait): Payloads[Trait] {
    return this.#model.get(trait);
  }

  /** Whether Python has yet to answer a command. */
  get waiting() {
    return this.#sent.length > 0;
  }

  /** The values sent under this name that Python has yet to answer, oldest first. */
  pending<Name extends keyof Commands>(name: Name): Commands[Name][] {
    return [...this.#sent, ...this.#queued]
      .filter((command) => command[0] === name)
      .map((command) => command[1] as Commands[Name]);
  }

  /** Where the controls stand: where the user last put them, or else where Python has them. */
  get view(): View {
    return Object.assign({}, this.get("_view"), ...this.pending("view"));
  }

  /** One message is under way at a time, and Python redraws once for all the commands in it. */
  send<Name extends keyof Commands>(name: Name, value: Commands[Name]) {
    // Opening an instance takes a moment, so only the last one that was clicked is worth it.
    if (name === "open") this.#queued = this.#queued.filter((command) => command[0] !== name);
    this.#queued.push([name, value] as Command);
    this.#flush();
    this.onChange();
  }

  get #receipt() {
    return `${this.#name}:${this.#messages}`;
  }

  #flush() {
    if (this.waiting || !this.#queued.length) return;
    [this.#sent, this.#queued] = [this.#queued, []];
    this.#messages += 1;
    this.#model.send({ receipt: this.#receipt, commands: this.#sent });
  }

  #step() {
    const { state, tick } = this.get("_status");
    // While a command waits, further steps would only stand in its way.
    if (state !== "running" || this.waiting) return;
    this.#asked = Math.max(this.#asked, tick);
    while (this.#asked < tick + STEPS_AHEAD) this.#model.send({ step: ++this.#asked });
  }

  #update = () => {
    if (this.get("_status").acknowledged === this.#receipt) this.#sent = [];
    this.#flush();
    this.#step();
    this.onChange();
  };
}
