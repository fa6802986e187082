import { mount, widget } from "../shared/mount";
import { Explain } from "./explain";
import { Kernel } from "./kernel";
import { styles } from "./styles";

// A saved page inlines this module, whose exports nothing can then reach.
const saved = globalThis.document?.querySelector("body>script#ipylime-saved");
if (saved) mount(document.body, Kernel.of(JSON.parse(saved.textContent)), Explain, styles);

export default widget(Kernel, Explain, styles);
