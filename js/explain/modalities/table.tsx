/** A row as one control for each column. */

import { useMemo, useState } from "preact/hooks";
import { Name } from "../../shared/name";
import type { Arc, Box } from "../links";
import type { Example, Payloads } from "../payloads";
import { RowPicker } from "../rows";
import { type Scene, verb } from "../scene";
import { Lock } from "../suggestions";
import { toggle } from "../toggles";
import { type Field, FieldControl } from "./fields";
import { band, expected, Limits } from "./limits";
import type { Modality, Props } from "./modality";
import styles from "./table.css";

// With more columns than fit, those that have a weight come first.
const IN_VIEW = 14;

interface TableView {
  kind: "table";
  values: string[];
  fields: Field[];
}

declare module "../payloads" {
  interface Views {
    table: TableView;
  }
}

export const table: Modality<TableView> = {
  Instance: (props) =>
    props.scene.covered || props.scene.kernel.absence === "saved" ? (
      <Row {...props} />
    ) : (
      <Table {...props} />
    ),
  Preview,
  bend,
  hiding: () => "takes a stand-in, by default an unlike value from another row",
  styles,
};

function Table({ scene, view }: Props<TableView>) {
  const { kernel, instance } = scene;
  const { cells } = kernel.get("_edits");
  const moved = new Map(kernel.pending("cell").map(({ field, position }) => [field, position]));
  const asked = new Map(kernel.pending("range").map(({ field, choice }) => [field, choice]));
  const [limiting, setLimiting] = useState(-1);
  const ranks = new Map(scene.result.weights.map(({ feature }, rank) => [feature, rank]));
  const rows = view.fields.map((field, index) => {
    const { own = null, now = null, limit = null } = cells[index] ?? {};
    return {
      field,
      index,
      own,
      now: moved.has(index) ? (moved.get(index) ?? null) : now,
      limit: asked.has(index) ? expected(asked.get(index) ?? null) : limit,
    };
  });
  if (rows.length > IN_VIEW) {
    const rank = (feature: number) => ranks.get(feature) ?? rows.length;
    rows.sort((a, b) => rank(a.field.feature) - rank(b.field.feature));
  }
  const profiles = useLastProfiles(scene);
  // One scale serves every curve, so a steep one is a column that matters.
  const outputs = Object.values(profiles).flatMap(([, values = []]) => values);
  const span = { low: Math.min(...outputs), high: Math.max(...outputs) };
  const edited = rows.some(({ own, now }) => own !== now);
  return (
    <>
      <div class="caption">
        <span>{scene.live ? "Change a value, or click" : "Click"} a name to hide it</span>
        {instance.rows > 0 && scene.live && <RowPicker scene={scene} />}
      </div>
      <div class="fields">
        {rows.map(({ field, index, own, now, limit }) => (
          <div
            key={index}
            class="field"
            data-index={scene.first + field.feature}
            data-edited={own !== now || undefined}
          >
            <Column scene={scene} feature={field.feature} name={field.name} />
            <FieldControl
              field={field}
              position={now}
              own={own}
              id={`field-${scene.first}-${index}`}
              profile={profiles[index] && { points: profiles[index], ...span }}
              band={band(limit, now)}
              onMove={(position) => kernel.send("cell", { field: index, position })}
            />
            {(field.ranked || field.control === "menu") && (
              <button
                type="button"
                class="link lock limit"
                aria-label={`Limit ${field.name}`}
                aria-expanded={limiting === index}
                data-set={!!limit || undefined}
                title="Limit what is suggested"
                onClick={() => setLimiting(limiting === index ? -1 : index)}
              >
                <svg viewBox="0 0 12 14" aria-hidden="true">
                  <path d="M1,4v8M11,4v8M1,8h10" />
                </svg>
              </button>
            )}
            <Lock scene={scene} feature={field.feature} />
            {limiting === index && scene.live && (
              <Limits
                field={field}
                limit={limit}
                own={now}
                onChoose={(choice) => kernel.send("range", { field: index, choice })}
              />
            )}
          </div>
        ))}
      </div>
      <div class="adopt" hidden={!scene.live}>
        <button
          type="button"
          class={edited ? "primary" : undefined}
          aria-disabled={!edited}
          onClick={() => edited && kernel.send("adopt", null)}
        >
          Explain the edited row
        </button>
        {outputs.length > 0 && (
          <span class="aside">Curves show the model's output along each slider.</span>
        )}
      </div>
    </>
  );
}

/** The row with no controls: for guessing, and for when there is no model to take new values to. */
function Row({ scene, view }: Props<TableView>) {
  const { changes } = scene.kernel.get("_edits");
  return (
    <>
      <div class="caption">
        <span>Click a name to {verb(scene)} it</span>
      </div>
      <div class="fields">
        {scene.instance.features.map((name, feature) => (
          <div key={name} class="field">
            <Column scene={scene} feature={feature} name={name} />
            <Name text={changes?.[scene.first + feature] ?? view.values[feature] ?? ""} />
          </div>
        ))}
      </div>
    </>
  );
}

function Preview({ scene, example: { hidden, values } }: Props<TableView> & { example: Example }) {
  const { features } = scene.instance;
  const changes = hidden.map((feature, place) => `${features[feature]} → ${values[place]}`);
  return <span title={changes.join("\n")}>{changes.join(", ") || "the row itself"}</span>;
}

function bend(a: Box, b: Box): Arc {
  const reach = Math.min(16 + Math.abs(a.y - b.y) / 8, 44);
  return [
    [a.left, a.y],
    [a.left - reach, a.y],
    [b.left - reach, b.y],
    [b.left, b.y],
  ];
}

function Column({ scene, feature, name }: { scene: Scene; feature: number; name: string }) {
  return (
    <button
      type="button"
      class="word"
      {...toggle(scene, feature)}
      onClick={() => scene.press(feature, !scene.pressed.has(feature))}
    >
      <Name text={name} />
    </button>
  );
}

/** A curve stays until its successor arrives, since blinking on every move would distract. */
function useLastProfiles({ kernel, instance, result }: Scene) {
  const key = `${instance.revision} ${result.target} ${kernel.get("_rivals")?.focus}`;
  const kept = useMemo<Payloads["_curves"]>(() => ({}), [key]);
  return Object.assign(kept, kernel.get("_curves"));
}
