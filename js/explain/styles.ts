/** Every style sheet but that of How it works as one text, for the shadow root. */

import comparison from "./comparison.css";
import controls from "./controls.css";
import header from "./header.css";
import links from "./links.css";
import marks from "./marks.css";
import { modalityStyles } from "./modalities";
import suggestions from "./suggestions.css";
import bars from "./surrogates/bars.css";
import parts from "./surrogates/parts.css";
import rules from "./surrogates/rules.css";
import tree from "./surrogates/tree.css";
import guess from "./teaching/guess.css";
import large from "./teaching/large.css";
import written from "./written.css";

export const styles = [
  header,
  controls,
  ...modalityStyles,
  written,
  links,
  marks,
  bars,
  parts,
  tree,
  rules,
  comparison,
  suggestions,
  guess,
  large,
].join("");
