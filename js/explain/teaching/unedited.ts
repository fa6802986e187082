/** The kernel as if nothing had been hidden or changed, since an edit's effect gives a guess away. */

import { altered, type Kernel } from "../kernel";
import type { Answer, Payloads } from "../payloads";

export function unedited(kernel: Kernel): Kernel {
  const own = (output: number | null = null): Answer => ({
    output,
    expected: null,
    winner: null,
    rough: false,
    off: [],
  });
  const rivals = kernel.get("_rivals");
  const plain: Partial<Payloads> = {
    _edits: {
      ...kernel.get("_edits"),
      hidden: [],
      changes: {},
      cells: kernel.get("_edits").cells.map((cell) => ({ ...cell, now: cell.own })),
    },
    _answer: own(kernel.get("_result")?.prediction),
    _reply: null,
    _rivals: rivals && {
      ...rivals,
      models: rivals.models.map((model) => ({ ...model, answer: own(model.fit?.prediction) })),
    },
  };
  return altered(kernel, {
    get: (trait: keyof Payloads) => (trait in plain ? plain[trait] : kernel.get(trait)),
  });
}
