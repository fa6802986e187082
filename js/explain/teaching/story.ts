/** What each step says, in this explanation's own numbers. */

import { count, number } from "../../shared/readable";
import { modality } from "../modalities";
import type { Workings } from "../payloads";
import type { Scene } from "../scene";

interface Step {
  title: string;
  /** The terms of the equation that it is about. */
  terms: string;
  text: string;
}

export function story(scene: Scene, { total, fixed, dials }: Workings): Step[] {
  const { instance, result } = scene;
  const { noun, features } = instance;
  const { waterfall } = result;
  const rows = waterfall && waterfall.references > 1 && `${waterfall.references} rows`;
  const gone = (!rows && modality(scene).hiding?.(instance.view)) || "is hidden";
  const source = rows
    ? ` A sample's hidden columns all come from one of ${rows}, so some may keep their value.`
    : "";
  const made = result.exact
    ? `tried every possible mask${rows ? ` with each of the ${rows}` : ""},`
    : `drew random masks${waterfall ? ", each with its opposite" : ""},`;
  const judged = result.exact || waterfall ? "" : ", on samples that it did not see";
  const others = fixed ? ` The other ${count(fixed, "weight")} stay at LIME's.` : "";
  const steps = [
    {
      title: "Features",
      terms: "ξ",
      text: `${waterfall ? "This method" : "LIME"} never looks inside the model. It splits the input into ${count(features.length, noun)}, and writes a variant of it as a mask: 1 where one is kept, and 0 where it ${gone}. The input itself is all ones.${source}`,
    },
    {
      title: "Samples",
      terms: "f",
      text: `It ${made} ${number(total)} in all, and asked the model about each. These answers are all that it knows. The dark dot is the input itself.`,
    },
    {
      title: "Proximity",
      terms: "π",
      text: waterfall
        ? `Shapley values come from the same equation with another proximity. Samples that hide very few ${noun}s, or nearly all, count most. The two ends count infinitely, so the fit passes through both, and the weights add up from one to the other.`
        : `The fewer ${noun}s a sample hides, the nearer it is and the more it counts. That makes the explanation local. Move Locality to change how far it looks.`,
    },
    {
      title: "Fit",
      terms: "GLΩ",
      text: `The explanation is a simple model, fitted to those answers. Where a dot is on the line, the two agree. R² is ${result.fidelity.toFixed(2)}${judged}.`,
    },
    {
      title: "Your turn",
      terms: "L",
      text: dials.length
        ? `Fit ${result.family === "linear" ? "the weights" : "plain weights"} yourself: drag them until the large dots lie on the line. The intercept follows by itself.${others}`
        : `No ${noun} has a weight, so there is nothing to fit by hand.`,
    },
  ];
  // Weights that are set by hand would not be held to the two ends.
  return waterfall ? steps.slice(0, -1) : steps;
}
