/** Every style sheet as one text, for the shadow root. */

import controls from "./controls.css";
import header from "./header.css";
import image from "./modalities/image.css";
import signal from "./modalities/signal.css";
import table from "./modalities/table.css";
import text from "./modalities/text.css";
import base from "./styles.css";
import linear from "./surrogates/linear.css";

export const styles = [base, header, controls, text, image, signal, table, linear].join("");
