/** Handing the user a file. */

export function download(name: string, content: DataView) {
  const href = URL.createObjectURL(new Blob([content as DataView<ArrayBuffer>]));
  const link = Object.assign(document.createElement("a"), { href, download: name });
  // VS Code saves a file only when the click reaches its document.
  document.body.appendChild(link).click();
  link.remove();
  // Safari reads the address some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
