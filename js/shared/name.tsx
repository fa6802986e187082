const [WHOLE, TAIL] = [48, 28];

/** A name that wraps. A very long one is cut in the middle, since they often differ at the end. */
export function Name({ text }: { text: string }) {
  const letters = text.length > WHOLE ? Array.from(new Intl.Segmenter().segment(text)) : [];
  const cut = letters.length > WHOLE ? letters.at(-TAIL)?.index : 0;
  return (
    <span class="name" dir="auto" title={text}>
      <span>{text.slice(0, cut)}</span>
      {text
        .slice(cut)
        .split(/(?<=_)(?=[^_])/)
        .map((part, i) => (i ? [<wbr key={part} />, part] : part))}
    </span>
  );
}
