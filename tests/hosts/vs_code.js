// What VS Code 1.114 does to a notebook's outputs. Its effects go to `saved` and `shortcuts`.
const { body } = document;
Object.assign(window, { saved: {}, shortcuts: [] });

// The theme is named on the body, and the Jupyter extension puts every widget on white.
delete body.dataset.jpThemeLight;
body.dataset.vscodeThemeKind = "vscode-dark";
document.head.appendChild(document.createElement("style")).textContent =
  ".cell-output-ipywidget-background { background: white !important }";
body.style.setProperty("background", "#1f1f1f", "important");
const surround = () => {
  for (const output of document.querySelectorAll(".jp-OutputArea-output")) {
    output.classList.add("cell-output-ipywidget-background");
  }
};
new MutationObserver(surround).observe(body, { childList: true, subtree: true });
surround();

// The editor saves a file when a click on its link reaches the body.
body.addEventListener("click", async (event) => {
  const link = event.composedPath().find((one) => one.href?.startsWith?.("blob:"));
  if (!link) return;
  event.preventDefault();
  saved[link.download.replace(/.*\./, ".")] = await (await fetch(link.href)).text();
});

// Keys that reach the window are cell shortcuts, unless the body saw a text box take the focus.
let writing = false;
body.addEventListener("focusin", () => {
  const outer = document.activeElement;
  let inner = outer;
  while (inner.shadowRoot?.activeElement) inner = inner.shadowRoot.activeElement;
  if (!inner.matches(":read-write, select")) return;
  writing = true;
  outer.addEventListener("blur", () => (writing = false), { once: true });
});
window.addEventListener("keydown", ({ key }) => {
  if (!writing && !["Control", "Shift"].includes(key)) shortcuts.push(key);
});
