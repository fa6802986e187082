/** Where a student is in How it works. It belongs to the view, so closing the panel loses nothing. */

import type { Kernel } from "../kernel";

export const [FEATURES, SAMPLES, PROXIMITY, FIT, BY_HAND] = [0, 1, 2, 3, 4];

/** Weights set by hand, by feature. */
export interface Attempt {
  weights: Record<number, number>;
  revealed: boolean;
}

export class Turn {
  step = FEATURES;
  #attempts = new Map<string, Attempt>();

  /** There is one for each instance, class and model. It is changed in place. */
  attempt(kernel: Kernel): Attempt {
    const subject = [kernel.get("_result")?.target, kernel.get("_rivals")?.focus];
    const key = [kernel.get("_instance").revision, ...subject].join();
    const found = this.#attempts.get(key) ?? { weights: {}, revealed: false };
    this.#attempts.set(key, found);
    return found;
  }

  /** Whether LIME's weights are still to be found, if the panel is open. */
  pending(kernel: Kernel) {
    const fitting = kernel.get("_workings")?.dials.length && !kernel.get("_result")?.waterfall;
    return this.step === BY_HAND && !!fitting && !this.attempt(kernel).revealed;
  }
}
