/** The table of modalities, each under the kind of its view. */

export { custom } from "./custom";
export { image } from "./image";
export { signal } from "./signal";
export { table } from "./table";
export { text } from "./text";
export { texts } from "./texts";
export { volume } from "./volume";
