/** The selected feature: which way it counts, an example of each side, and its marks. */

import { Name } from "../shared/name";
import { count, number, signed } from "../shared/readable";
import { Pictures } from "./features";
import { Preview } from "./instances";
import type { Kernel } from "./kernel";

export function Selection({ kernel }: { kernel: Kernel }) {
  const { selected } = kernel.get("_features");
  if (!selected) return null;
  const { key, name, label, target, supporting, opposing, examples } = selected;
  const { noun, numeric, classes } = kernel.get("_headline");
  const marks = kernel.get("_feedback");
  const asked = kernel.pending("ignore").findLast((mark) => mark.name === name);
  const ignored = asked?.on ?? marks.ignored.some((mark) => mark.name === name);
  const hoped = [...marks.expected, ...kernel.pending("expect")].findLast((m) => m.name === key);
  const choices = numeric ? [target] : classes;
  const [towards, against] = numeric ? ["raises", "lowers it"] : ["counts for", "against it"];
  const largest = Math.max(...selected.dots.map(Math.abs));
  return (
    <section class="selection" aria-label="Selected feature">
      <div class="about">
        <Pictures pictures={selected.pictures} />
        <p>
          <bdi class="subject">{label}</bdi> clearly <span data-side="for">{towards}</span> “
          <bdi>{target}</bdi>” in {count(supporting, noun)}, and{" "}
          <span data-side="against">{against}</span> in {opposing ? number(opposing) : "none"}.
        </p>
        <div class="actions">
          <button
            type="button"
            aria-pressed={ignored}
            onClick={() => kernel.send("ignore", { name, on: !ignored })}
          >
            {/* A table's mark is on the whole column, and not on this condition alone. */}
            {name === key ? "Should not matter" : <Name text={`${name} should not matter`} />}
          </button>
          <select
            aria-label={numeric ? "Should raise" : "Should count for"}
            value={hoped?.target == null ? -1 : choices.indexOf(hoped.target)}
            onChange={({ currentTarget: { value } }) =>
              kernel.send("expect", { name: key, target: choices[Number(value)] ?? null })
            }
          >
            <option value={-1}>{numeric ? "Should raise…" : "Should count for…"}</option>
            {choices.map((choice, index) => (
              <option key={choice} value={index}>
                Should {numeric ? "raise" : "count for"} {choice}
              </option>
            ))}
          </select>
        </div>
      </div>
      {examples.length > 0 && (
        <ul class="examples" aria-label="An example of each side">
          {examples.map((row) => (
            <li key={row.index} data-side={(row.weight ?? 0) < 0 ? "against" : "for"}>
              <button type="button" onClick={() => kernel.send("open", row.index)}>
                <b>{signed(row.weight ?? 0, largest)}</b>
                <span class="quiet">#{row.index}</span>
                <Preview row={row} />
              </button>
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
