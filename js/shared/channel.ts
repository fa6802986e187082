/** One view's line to Python. src/ipylime/widgets/base is the other end. */

import type { AnyModel } from "@anywidget/types";

export type State = "running" | "stopped" | "failed" | "done";

/** What every widget's status holds. */
export interface Standing {
  state: State;
  /** Whether there is work that can wait until the user pauses. */
  idle: boolean;
  error: string | null;
  /** Counts the times that what positional commands refer to has been replaced. */
  revision: number;
  version: number;
  tick: number;
  /** By view, how many of its messages have been answered. */
  receipts: Record<string, number>;
}

type Order<Commands> = {
  [Name in keyof Commands]: [name: Name, value: Commands[Name], revision: number];
}[keyof Commands];

// A second step waits in the kernel's queue, so the model never idles during a round trip.
const STEPS_AHEAD = 2;
// Idle work waits for this long a pause, so that it never slows a drag.
const IDLE_MS = 200;

export class Channel<Payloads extends { _status: Standing }, Commands> {
  onChange = () => {};
  /** In place of `onChange`, when all that has changed is that a command is under way. */
  onSend = () => {};
  /** By the ending of their names, what to do with the files that Python sends. */
  readonly onFile: Record<string, (name: string, content: DataView) => void> = {};
  /** Why there is no Python, if there is none. */
  absence: "saved" | "disconnected" | null = null;
  /** The commands that count things on screen, and so are void in another revision. */
  protected positional: (keyof Commands)[] = [];
  #view = Math.random().toString(36).slice(2);
  #model?: AnyModel;
  #sent: Order<Commands>[] = [];
  #queued: Order<Commands>[] = [];
  #messages = 0;
  #asked = 0;
  #timer = 0;
  #idling = false;

  constructor(model?: AnyModel) {
    this.#model = model;
    model?.on("change:_status", this.#update);
    model?.on("msg:custom", this.#receive);
    if (model) queueMicrotask(() => this.#step());
  }

  close() {
    clearTimeout(this.#timer);
    this.#model?.off("change:_status", this.#update);
    this.#model?.off("msg:custom", this.#receive);
  }

  /** What is on screen stays, and the controls go back to where Python last had them. */
  disconnect() {
    if (this.absence) return;
    this.close();
    [this.absence, this.#sent, this.#queued] = ["disconnected", [], []];
    this.onChange();
  }

  get<Trait extends keyof Payloads & string>(trait: Trait): Payloads[Trait] {
    return this.#model?.get(trait);
  }

  /** Whether Python has yet to answer a command. */
  get waiting() {
    return this.#sent.length > 0;
  }

  /** For the card's `data-state`. */
  get state() {
    return this.absence ?? (this.waiting ? "waiting" : this.get("_status").state);
  }

  /** The values sent under this name that Python has yet to answer, oldest first. */
  pending<Name extends keyof Commands>(name: Name): Commands[Name][] {
    const { revision } = this.get("_status");
    const lasting = !this.positional.includes(name);
    return [...this.#sent, ...this.#queued]
      .filter((order) => order[0] === name && (lasting || order[2] === revision))
      .map((order) => order[1] as Commands[Name]);
  }

  /** Where a control stands: where the user last put it, or else where Python has it. */
  latest<Name extends keyof Commands, Value>(name: Name, confirmed: Value): Commands[Name] | Value {
    const values = this.pending(name);
    return values.length ? (values.at(-1) as Commands[Name]) : confirmed;
  }

  /**
   * One message is under way at a time. Meanwhile a command replaces the one queued before it, if
   * both come from the same control. A control of null replaces nothing.
   */
  send<Name extends keyof Commands>(name: Name, value: Commands[Name]) {
    if (this.absence) return this.onChange();
    const [last, control] = [this.#queued.at(-1), this.control(name, value)];
    if (last && control !== null && this.control(last[0], last[1]) === control) this.#queued.pop();
    this.#queued.push([name, value, this.get("_status").revision] as Order<Commands>);
    this.#idling = false;
    this.#flush();
    this.onSend();
  }

  protected control(name: keyof Commands, _value: unknown): unknown {
    return name;
  }

  #step() {
    clearTimeout(this.#timer);
    // While a command waits, further steps would only stand in its way.
    if (this.absence || this.waiting) return;
    const { state, idle, tick } = this.get("_status");
    const ask = (ahead: number) => {
      this.#asked = Math.max(this.#asked, tick);
      while (this.#asked < tick + ahead) this.#model?.send({ step: ++this.#asked });
    };
    if (state === "running") ask(STEPS_AHEAD);
    else if (idle) {
      const begin = () => {
        this.#idling = true;
        ask(1);
      };
      this.#timer = setTimeout(begin, this.#idling ? 0 : IDLE_MS);
    } else this.#idling = false;
  }

  #flush() {
    if (this.get("_status").receipts[this.#view] === this.#messages) this.#sent = [];
    if (!this.waiting && this.#queued.length) {
      [this.#sent, this.#queued] = [this.#queued, []];
      this.#model?.send({ receipt: [this.#view, ++this.#messages], commands: this.#sent });
    }
    this.#step();
  }

  #update = () => {
    this.#flush();
    this.onChange();
  };

  #receive = ({ view, name }: { view: string; name: string }, [content]: DataView[]) => {
    if (view === this.#view && content) this.onFile[name.split(".").at(-1) ?? ""]?.(name, content);
  };
}

/** What the parts that all widgets share need of a channel. */
export type AnyChannel = Pick<
  Channel<{ _status: Standing }, { stop: null; resume: null }>,
  "absence" | "close" | "disconnect" | "onChange" | "onSend" | "state" | "waiting"
> & {
  get(trait: "_status"): Standing;
  send(name: "stop" | "resume", value: null): void;
};
