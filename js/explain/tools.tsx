/** The footer's last line: for teaching on the left, and for taking away on the right. */

import { useState } from "preact/hooks";
import { download } from "../shared/download";
import { memo } from "../shared/memo";
import { count, number } from "../shared/readable";
import type { Commands } from "./payloads";
import type { Scene } from "./scene";

const FORMATS: Record<Commands["export"], string> = {
  html: "a page that works offline",
  png: "a figure for slides",
  svg: "a figure for a paper",
  json: "for ipylime.load",
};

export const Tools = memo(Line, ({ scene }) => [
  scene.covered,
  scene.live,
  scene.large,
  scene.teaching,
  scene.explained,
  JSON.stringify(scene.kernel.get("_status").budgets),
]);

function Line({ scene }: { scene: Scene }) {
  const { kernel, covered, live, large, teaching } = scene;
  const flag = (name: "guess" | "large", label: string, on: boolean) => (
    <button type="button" class="link" aria-pressed={on} onClick={() => kernel.send(name, !on)}>
      {label}
    </button>
  );
  return (
    <div class="tools">
      {flag("guess", "Guess first", covered)}
      {flag("large", "Large", large)}
      <Budgets scene={scene} />
      {live && !covered && scene.explained && (
        <>
          <button
            type="button"
            class="link"
            aria-expanded={teaching}
            onClick={() => kernel.send("workings", !teaching)}
          >
            How it works <span aria-hidden="true">{teaching ? "▾" : "▸"}</span>
          </button>
          <Export scene={scene} />
        </>
      )}
    </div>
  );
}

function Budgets({ scene: { kernel, live } }: { scene: Scene }) {
  return (
    <span class="budgets">
      {live &&
        kernel.get("_status").budgets.map(({ name, used, left }) => (
          <span key={name} data-spent={left === 0 || undefined}>
            {left !== null && <progress aria-label="Budget" value={used} max={used + left} />}
            {name && <bdi>{name}:</bdi>} {count(used, "call")} used,{" "}
            {left === null ? "no limit" : `${number(left)} left`}
            {left === 0 && ". Raise the model's budget to go on."}
          </span>
        ))}
    </span>
  );
}

function Export({ scene: { kernel } }: { scene: Scene }) {
  const [open, setOpen] = useState(false);
  const close = ({ currentTarget }: Event) => {
    setOpen(false);
    (currentTarget as Element).closest(".export")?.querySelector("button")?.focus();
  };
  for (const format in FORMATS) kernel.onFile[format] = download;
  return (
    <fieldset
      class="export"
      onKeyDown={(event) => event.key === "Escape" && close(event)}
      onFocusOut={({ currentTarget, relatedTarget }) =>
        currentTarget.contains(relatedTarget as Node) || setOpen(false)
      }
    >
      <button type="button" class="link" aria-expanded={open} onClick={() => setOpen(!open)}>
        Export <span aria-hidden="true">▾</span>
      </button>
      {open && (
        <div>
          {Object.entries(FORMATS).map(([format, use]) => (
            <button
              key={format}
              type="button"
              class="link"
              // Safari gives a pressed button no focus, so the menu would close before the click.
              onMouseDown={(event) => event.preventDefault()}
              onClick={(event) => {
                kernel.send("export", format as Commands["export"]);
                close(event);
              }}
            >
              <b>{format.toUpperCase()}</b> {use}
            </button>
          ))}
        </div>
      )}
    </fieldset>
  );
}
