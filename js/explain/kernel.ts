/** The Explain widget's channel. With no Python, a few commands are carried out here. */

import { Channel } from "../shared/channel";
import { focused, type Saved, standIn, withoutPython } from "./offline";
import type { Commands, Payloads } from "./payloads";

export class Kernel extends Channel<Payloads, Commands> {
  protected override positional: (keyof Commands)[] = [
    "hidden",
    "keep",
    "range",
    "cell",
    "sample",
    "piece",
  ];
  /** Counts the commands sent, other than edits of the instance. */
  moves = 0;
  #page?: Saved;
  #saved?: Payloads;
  #local: Partial<Payloads> = {};

  static of(saved: Saved) {
    const kernel = new Kernel();
    [kernel.absence, kernel.#page, kernel.#saved] = ["saved", saved, standIn(saved)];
    return kernel;
  }

  override get<Trait extends keyof Payloads>(trait: Trait): Payloads[Trait] {
    return trait in this.#local ? (this.#local[trait] as Payloads[Trait]) : this.#last(trait);
  }

  #last<Trait extends keyof Payloads>(trait: Trait): Payloads[Trait] {
    return this.#saved ? this.#saved[trait] : super.get(trait);
  }

  override send<Name extends keyof Commands>(name: Name, value: Commands[Name]) {
    if (name !== "hidden" && name !== "cell") this.moves++;
    if (this.#page && name === "focus") this.#saved = standIn(focused(this.#page, value as number));
    if (this.absence) {
      const last = <Trait extends keyof Payloads>(trait: Trait) => this.#last(trait);
      this.#local = withoutPython(last, this.#local, { [name]: value });
    }
    super.send(name, value);
  }

  protected override control(name: keyof Commands, value: unknown) {
    if (name === "export") return value;
    if (name === "features" && Array.isArray(value)) return null;
    if (name === "within") {
      const order = value as Commands["within"];
      // One choice of features is a step from the last, if it is about one item of a list.
      return Array.isArray(order.value) ? null : `${order.name} ${order.part}`;
    }
    const own = name === "cell" || name === "range";
    return own ? `${name} ${(value as Commands["cell"]).field}` : name;
  }
}

/** The same kernel, but for some of its members. */
export function altered(kernel: Kernel, own: object): Kernel {
  return new Proxy(kernel, {
    get(whole, key) {
      const found = Reflect.get(key in own ? own : whole, key);
      return typeof found === "function" ? found.bind(whole) : found;
    },
  });
}
