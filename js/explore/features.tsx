/** The features that matter, each with the spread of its weights over the instances. */

import { Name } from "../shared/name";
import { scatter } from "../shared/plots/plots";
import { count, number, signed } from "../shared/readable";
import type { Kernel } from "./kernel";
import type { Finding } from "./payloads";

const MORE = 20;
const ROOM_FOR_TABS = 34;

export function Features({ kernel }: { kernel: Kernel }) {
  const { findings, more } = kernel.get("_features");
  const { noun, featureNoun, numeric } = kernel.get("_headline");
  const { view } = kernel;
  const weights = findings.flatMap(({ dots }) => dots);
  const largest = Math.max(0, ...weights.map(Math.abs)) || 1;
  // Zero sits where the dots need it, but each side keeps room for its heading.
  const reach = (sign: number) => Math.max(0.45 * largest, ...weights.map((w) => sign * w));
  const [left, right] = [reach(-1), reach(1)];
  const place = (weight: number) => (100 * (weight + left)) / (left + right);
  const named = !numeric && kernel.get("_view").scope === null;
  return (
    <div class="features" style={`--zero:${place(0)}%`} data-named={named || undefined}>
      <div class="tools">
        <Scopes kernel={kernel} />
        <input
          type="search"
          aria-label={`Find a ${featureNoun}`}
          placeholder={`Find a ${featureNoun}`}
          value={view.find}
          onInput={(event) => kernel.send("browse", { find: event.currentTarget.value })}
        />
      </div>
      <div class="caption finding" aria-hidden="true">
        <span title="The grey bar is the summed size of the weights">What matters</span>
        {named && <span>Class</span>}
        <span class="sides">
          <span data-side="against">◂ {numeric ? "lowers" : "against"}</span>
          <span data-side="for">{numeric ? "raises" : "for"} ▸</span>
        </span>
        <span class="figure" title={`The ${noun}s whose explanation gives it a weight`}>
          used in
        </span>
      </div>
      <ul aria-label="Features">
        {findings.map((finding) => (
          <li key={finding.key}>
            <Line {...{ kernel, finding, place, largest, named }} />
          </li>
        ))}
      </ul>
      <p class="aside foot">
        <span>
          {findings.length
            ? `Each dot is a weight in one ${noun}. The tick is the median.`
            : view.find
              ? `No explanation uses such a ${featureNoun}.`
              : `No ${featureNoun} has a clear effect so far.`}
        </span>
        {more && (
          <button
            type="button"
            class="link"
            onClick={() => kernel.send("browse", { features: view.features + MORE })}
          >
            Show more
          </button>
        )}
      </p>
    </div>
  );
}

function Scopes({ kernel }: { kernel: Kernel }) {
  const { classes, numeric } = kernel.get("_headline");
  const { scope } = kernel.view;
  const choose = (name: string | null) => kernel.send("browse", { scope: name });
  if (!numeric && classes.reduce((room, name) => room + name.length + 3, 0) > ROOM_FOR_TABS) {
    return (
      <select
        aria-label="Features for"
        value={scope === null ? -1 : classes.indexOf(scope)}
        onChange={(event) => choose(classes[Number(event.currentTarget.value)] ?? null)}
      >
        <option value={-1}>Overall</option>
        {classes.map((name, index) => (
          <option key={name} value={index}>
            For {name}
          </option>
        ))}
      </select>
    );
  }
  return (
    <fieldset class="tabs" aria-label="Features for">
      {[null, ...(numeric ? [] : classes)].map((name) => (
        <button key={name} type="button" aria-pressed={name === scope} onClick={() => choose(name)}>
          {name ?? "Overall"}
        </button>
      ))}
    </fieldset>
  );
}

interface LineProps {
  kernel: Kernel;
  finding: Finding;
  place(weight: number): number;
  largest: number;
  named: boolean;
}

function Line({ kernel, finding, place, largest, named }: LineProps) {
  const { key, label, target, dots, mixed, median, pictures } = finding;
  const chosen = kernel.view.feature === key;
  const heaviest = kernel.get("_features").findings[0]?.importance || 1;
  const ignored = kernel.get("_feedback").ignored.some(({ name }) => name === finding.name);
  const [lowest, middle, highest] = [dots[0], median, dots.at(-1)].map((weight) =>
    signed(weight ?? 0, largest),
  );
  const spread = `median ${middle}, from ${lowest} to ${highest}`;
  const uses = count(finding.count, kernel.get("_headline").noun);
  const remarks = `${mixed ? ", mixed" : ""}${ignored ? ", should not matter" : ""}`;
  return (
    <button
      type="button"
      class="finding"
      data-key={key}
      data-ignored={ignored || undefined}
      aria-pressed={chosen}
      aria-label={`${label}, used in ${uses}, weights for ${target}: ${spread}${remarks}`}
      onClick={() => kernel.send("browse", { feature: chosen ? null : key })}
    >
      <span class="title" style={`--share:${(100 * finding.importance) / heaviest}%`}>
        <Pictures pictures={pictures} />
        <span class="words">
          <Name text={finding.caption ?? label} />
          {mixed && <span class="mixed">mixed</span>}
        </span>
      </span>
      {named && <span class="class quiet">{target}</span>}
      <svg class="spread" aria-hidden="true">
        <title>{spread}</title>
        {dots.map((weight, rank) => (
          <circle
            key={rank}
            data-side={weight < 0 ? "against" : "for"}
            cx={`${place(weight)}%`}
            cy={`${50 + Math.min(46, 5 * dots.length) * scatter(rank)}%`}
            r={dots.length < 12 ? 3.2 : 2.4}
          />
        ))}
        <line x1={`${place(median)}%`} x2={`${place(median)}%`} y1="18%" y2="82%" />
      </svg>
      <span class="figure">{number(finding.count)}</span>
    </button>
  );
}

export function Pictures({ pictures }: { pictures: string[] }) {
  if (!pictures.length) return null;
  return (
    <span class="pictures">
      {pictures.map((picture, place) => (
        <img key={place} src={picture} alt="" />
      ))}
    </span>
  );
}
