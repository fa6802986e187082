/** Noticing that the kernel is gone. anywidget has no event for it, so this reads the host's signs. */

import type { AnyModel } from "@anywidget/types";

interface Signal {
  connect(slot: () => void): void;
  disconnect(slot: () => void): void;
}

/** Part of a JupyterLab kernel connection, which Notebook 7 and Voilà share. */
interface Connection {
  status?: string;
  isDisposed?: boolean;
  statusChanged?: Signal;
  disposed?: Signal;
}

/** Calls `onLoss` if the kernel restarts, dies or is shut down. Returns a function that stops. */
export function watchKernel(model: AnyModel, el: HTMLElement, onLoss: () => void): () => void {
  const kernel = (model.widget_manager as { kernel?: Connection } | undefined)?.kernel;
  const check = () => {
    const ended = kernel?.isDisposed || /restarting|dead/.test(kernel?.status ?? "");
    if (ended || el.classList.contains("jupyter-widgets-disconnected")) onLoss();
  };
  const signals = [kernel?.statusChanged, kernel?.disposed];
  const observer = new MutationObserver(check);
  observer.observe(el, { attributeFilter: ["class"] });
  for (const signal of signals) signal?.connect(check);
  check();
  return () => {
    observer.disconnect();
    for (const signal of signals) signal?.disconnect(check);
  };
}
