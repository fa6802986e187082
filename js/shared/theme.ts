/** Following the host's light or dark theme. */

const MARKS: [attribute: string, dark: (value: string) => boolean][] = [
  ["data-jp-theme-light", (value) => value === "false"],
  ["data-vscode-theme-kind", (value) => !value.includes("light")],
  ["data-theme", (value) => value === "dark"],
  ["theme", (value) => value === "dark"],
];

// VS Code puts widgets on white. That stays if ipywidgets' own controls, which need it, are there.
const NO_WHITE_SURROUND =
  ".cell-output-ipywidget-background:has([data-scheme]):not(:has(.jupyter-widgets:not(.widget-box)))" +
  "{background:none!important}";

/** Keep the element's color-scheme in step with the page. Returns a function that stops. */
export function followTheme(element: HTMLElement): () => void {
  element.appendChild(document.createElement("style")).textContent = NO_WHITE_SURROUND;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const pages = [document.body, document.documentElement];
  const apply = () => {
    const verdicts = MARKS.flatMap(([attribute, dark]) =>
      pages.flatMap((page) => page.getAttribute(attribute) ?? []).map(dark),
    );
    element.dataset.scheme = (verdicts[0] ?? system.matches) ? "dark" : "light";
  };
  const observer = new MutationObserver(apply);
  const attributeFilter = MARKS.map(([attribute]) => attribute);
  for (const page of pages) observer.observe(page, { attributeFilter });
  system.addEventListener("change", apply);
  apply();
  return () => {
    observer.disconnect();
    system.removeEventListener("change", apply);
  };
}
