const TAIL = 12;

/** A name that is cut in the middle when space runs out, since long names often differ at the end. */
export function Name({ text }: { text: string }) {
  const letters = Array.from(new Intl.Segmenter().segment(text.length > 24 ? text : ""));
  const cut = letters.length > 2 * TAIL ? letters.at(-TAIL)?.index : text.length;
  return (
    <span class="name" dir="auto" title={text}>
      <span>{text.slice(0, cut)}</span>
      <span>{text.slice(cut)}</span>
    </span>
  );
}
