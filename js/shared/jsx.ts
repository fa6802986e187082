/** What JSX compiles to. The build supplies these names to every file. */

export { Fragment, h } from "preact";
