/** Keeping what is typed in a shadow root from being read as the notebook's own shortcuts. */

export function keepKeys(host: HTMLElement, root: ShadowRoot) {
  // JupyterLab reads keys before they arrive, unless told not to.
  host.dataset.lmSuppressShortcuts = "true";
  // It would also cancel Enter in a text box, since that is a line break inside a cell.
  root.addEventListener("beforeinput", (event) => event.stopPropagation());
  // Other hosts read them on the way out. Chords still leave, so that Ctrl+S saves.
  root.addEventListener("keydown", (event) => {
    const { ctrlKey, metaKey } = event as KeyboardEvent;
    if (!ctrlKey && !metaKey) event.stopPropagation();
  });
  // VS Code leaves a text box its chords only if it saw the focus arrive, and a move within a
  // shadow root is not announced outside it.
  root.addEventListener("focusin", (event) => {
    if (root.contains((event as FocusEvent).relatedTarget as Node | null)) {
      host.dispatchEvent(new FocusEvent("focusin", { bubbles: true, composed: true }));
    }
  });
}
