/** One view's line to Python: commands that coalesce, and the steps that drive the sampling. */

import type { AnyModel } from "@anywidget/types";
import { type Moves, type Saved, standIn, UNMOVED } from "./offline";
import type { Commands, Payloads, Status } from "./payloads";

type Command = {
  [Name in keyof Commands]: [name: Name, value: Commands[Name], revision: number];
}[keyof Commands];

const TRAITS = [
  "_instance",
  "_classes",
  "_result",
  "_answer",
  "_edits",
  "_rivals",
  "_workings",
  "_asides",
  "_settings",
  "_status",
] as const;

// A second step waits in the kernel's queue, so the model never idles during a round trip.
const STEPS_AHEAD = 2;
// Suggestions, curves and other families wait for this long a pause, so they never slow a drag.
const IDLE_MS = 200;

export class Kernel {
  readonly view = Math.random().toString(36).slice(2);
  onChange = () => {};
  onSound = (_wav: DataView) => {};
  onFile = (_name: string, _content: DataView) => {};
  /** Why there is no Python, if there is none. */
  absence: "saved" | "disconnected" | null = null;
  #model?: AnyModel;
  #alone?: { saved: Saved; moves: Moves; payloads: Payloads };
  #sent: Command[] = [];
  #queued: Command[] = [];
  #messages = 0;
  #asked = 0;
  #timer = 0;
  #quietSince: Status | null = null;

  constructor(source: AnyModel | Saved) {
    if ("instance" in source) {
      this.absence = "saved";
      this.#standIn(source, UNMOVED);
      return;
    }
    this.#model = source;
    for (const trait of TRAITS) source.on(`change:${trait}`, this.#update);
    source.on("msg:custom", this.#receive);
    this.#step();
    this.#idle();
  }

  close() {
    clearTimeout(this.#timer);
    for (const trait of TRAITS) this.#model?.off(`change:${trait}`, this.#update);
    this.#model?.off("msg:custom", this.#receive);
  }

  /** Go on as a saved page would, with what is on screen. */
  disconnect = () => {
    if (this.absence) return;
    const { min_weight, guess, large } = this.get("_settings");
    const [result, rivals] = [this.get("_result"), this.get("_rivals")];
    const name = rivals ? `${rivals.models[rivals.focus]?.name} · ${result.name}` : result.name;
    const notes = this.get("_status").state === "done" ? [] : ["The sampling did not finish."];
    const last = { ...result, name, refinable: false, notes: [...notes, ...result.notes] };
    const moves = { hidden: this.get("_edits").hidden, min_weight, guess, large };
    this.close();
    [this.absence, this.#sent, this.#queued] = ["disconnected", [], []];
    this.#standIn({ instance: this.get("_instance"), result: last }, moves);
  };

  #standIn(saved: Saved, moves: Moves) {
    this.#alone = { saved, moves, payloads: standIn(saved, moves) };
    this.onChange();
  }

  get<Trait extends keyof Payloads>(trait: Trait): Payloads[Trait] {
    return this.#alone ? this.#alone.payloads[trait] : this.#model?.get(trait);
  }

  /** Whether Python has yet to answer a command. */
  get waiting() {
    return this.#sent.length > 0;
  }

  /** The values sent under this name that Python has yet to answer, oldest first. */
  pending<Name extends keyof Commands>(name: Name): Commands[Name][] {
    const { revision } = this.get("_instance");
    const positional = ["hidden", "keep", "cell", "sample"].includes(name);
    return [...this.#sent, ...this.#queued]
      .filter((command) => command[0] === name && (!positional || command[2] === revision))
      .map((command) => command[1] as Commands[Name]);
  }

  /** Where a control stands: where the user last put it, or else where Python has it. */
  latest<Name extends keyof Commands, Value>(name: Name, confirmed: Value): Commands[Name] | Value {
    const values = this.pending(name);
    return values.length ? (values.at(-1) as Commands[Name]) : confirmed;
  }

  /** One message is under way at a time. Meanwhile a control's newer value replaces its older. */
  send<Name extends keyof Commands>(name: Name, value: Commands[Name]) {
    if (this.#alone) {
      const move = name === "reset" ? { hidden: [], min_weight: 0 } : { [name]: value };
      return this.#standIn(this.#alone.saved, { ...this.#alone.moves, ...move });
    }
    const command = [name, value, this.get("_instance").revision] as Command;
    const last = this.#queued.at(-1);
    if (last && control(last) === control(command)) this.#queued.pop();
    this.#queued.push(command);
    this.#quietSince = null;
    clearTimeout(this.#timer);
    this.#flush();
    this.onChange();
  }

  get #receipt() {
    return `${this.view}:${this.#messages}`;
  }

  #flush() {
    if (this.waiting || !this.#queued.length) return;
    [this.#sent, this.#queued] = [this.#queued, []];
    this.#messages += 1;
    this.#model?.send({ receipt: this.#receipt, commands: this.#sent });
  }

  #step() {
    const { state, tick } = this.get("_status");
    // While a command waits, further steps would only stand in its way.
    if (state !== "running" || this.waiting) return;
    this.#asked = Math.max(this.#asked, tick);
    while (this.#asked < tick + STEPS_AHEAD) {
      this.#asked += 1;
      this.#model?.send({ step: this.#asked });
    }
  }

  #idle() {
    clearTimeout(this.#timer);
    const { busy, turn } = this.get("_asides");
    if (!busy || this.waiting || this.get("_status").state === "running") return;
    const status = this.get("_status");
    const ask = () => {
      this.#quietSince = status;
      this.#model?.send({ idle: turn });
    };
    this.#timer = setTimeout(ask, this.#quietSince === status ? 0 : IDLE_MS);
  }

  #update = () => {
    if (this.get("_status").acknowledged === this.#receipt) this.#sent = [];
    this.#flush();
    this.#step();
    this.#idle();
    this.onChange();
  };

  #receive = ({ view, file }: { view: string; file?: string }, [content]: DataView[]) => {
    if (view !== this.view || !content) return;
    if (file) this.onFile(file, content);
    else this.onSound(content);
  };
}

function control([name, value]: Command) {
  if (name === "export") return value.format;
  return name === "cell" ? `cell ${value.field}` : name;
}
