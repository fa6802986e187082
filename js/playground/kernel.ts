/** One view's line to Python. One message is under way at a time, so the last position wins. */

import type { AnyModel } from "@anywidget/types";
import type { Backdrop, Changes, Result, Settings, Status } from "./payloads";

const EVENTS = ["change:_backdrop", "change:_result", "change:_status"];

export class Kernel {
  onChange = () => {};
  disconnected = false;
  #view = Math.random().toString(36).slice(2);
  #model: AnyModel;
  #sent: Changes | null = null;
  #queued: Changes | null = null;
  #messages = 0;

  constructor(model: AnyModel) {
    this.#model = model;
    for (const event of EVENTS) model.on(event, this.#update);
  }

  close() {
    for (const event of EVENTS) this.#model.off(event, this.#update);
  }

  /** Put the controls back where the last result has them, and hold them there. */
  disconnect = () => {
    [this.disconnected, this.#sent, this.#queued] = [true, null, null];
    this.onChange();
  };

  get backdrop(): Backdrop {
    return this.#model.get("_backdrop");
  }

  get result(): Result {
    return this.#model.get("_result");
  }

  get status(): Status {
    return this.#model.get("_status");
  }

  get waiting() {
    return this.#sent !== null;
  }

  /** Where the controls stand: where the user last put them, or else where Python has them. */
  get settings(): Settings & { target: number } {
    const { target } = this.backdrop;
    return { ...this.status.settings, target, ...this.#sent, ...this.#queued };
  }

  send(changes: Changes) {
    if (!this.disconnected) this.#queued = { ...this.#queued, ...changes };
    this.#update();
  }

  get #receipt() {
    return `${this.#view}:${this.#messages}`;
  }

  #update = () => {
    if (this.status.acknowledged === this.#receipt) this.#sent = null;
    if (this.#queued && !this.#sent) {
      [this.#sent, this.#queued] = [this.#queued, null];
      this.#messages += 1;
      this.#model.send({ receipt: this.#receipt, changes: this.#sent });
    }
    this.onChange();
  };
}
