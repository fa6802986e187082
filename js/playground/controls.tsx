/** The menus, sliders and buttons. */

import { Name } from "../shared/name";
import { number } from "../shared/readable";
import { Range, Slider } from "../shared/slider";
import { reading, shareOf, valueAt } from "./axis";
import type { Props } from "./kernel";

const STOPS = {
  kernel_width: [0.05, 0.07, 0.1, 0.15, 0.2, 0.25, 0.35, 0.5, 0.7, 1, 1.5, 2],
  num_samples: [10, 20, 50, 100, 200, 500, 1000, 2000],
};

export function Menus({ kernel }: Props) {
  const { surfaces, classes, target } = kernel.get("_backdrop");
  return (
    <>
      {surfaces.length > 1 && (
        <select
          aria-label="Model"
          value={kernel.setting("surface")}
          onChange={(event) => kernel.send("surface", event.currentTarget.value)}
        >
          {surfaces.map((name) => (
            <option value={name}>{name}</option>
          ))}
        </select>
      )}
      <select
        aria-label="Class"
        value={kernel.latest("choose", target)}
        disabled={classes.length < 2}
        onChange={(event) => kernel.send("choose", event.currentTarget.selectedIndex)}
      >
        {classes.map((name, index) => (
          <option value={index}>{name}</option>
        ))}
      </select>
    </>
  );
}

export function Position({ kernel }: Props) {
  const { axes } = kernel.get("_backdrop");
  return (
    <div>
      <p class="caption">Drag the cross to move the instance</p>
      {([0, 1] as const).map((i) => {
        const [axis, value, max] = [axes[i], kernel.setting("x")[i], i ? 200 : 300];
        const text = reading(axis, value);
        const move = (position: number) => {
          const [moved, [x, y]] = [valueAt(axis, position / max), kernel.setting("x")];
          kernel.send("x", i ? [x, moved] : [moved, y]);
        };
        return (
          <div class={`slider x${i}`}>
            <Name text={axis.name} />
            <Range
              label={axis.name}
              value={Math.round(shareOf(axis, value) * max)}
              text={text}
              min={0}
              max={max}
              onInput={move}
            />
            <b aria-hidden="true">{text}</b>
          </div>
        );
      })}
    </div>
  );
}

export function Footer({ kernel }: Props) {
  const slider = (name: keyof typeof STOPS, label: string, hint: string) => {
    const [stops, value] = [STOPS[name], kernel.setting(name)];
    return (
      <Slider
        label={label}
        hint={hint}
        value={stops.filter((stop) => stop < value).length}
        text={number(value)}
        min={0}
        max={stops.length - 1}
        onInput={(index) => kernel.send(name, stops[index] ?? value)}
      />
    );
  };
  return (
    <footer>
      {slider(
        "kernel_width",
        "Locality",
        "The kernel's width, drawn as a ring: lower counts only the nearest samples",
      )}
      {slider("num_samples", "Samples", "How many points the model is asked about")}
      <button type="button" onClick={() => kernel.send("seed", kernel.setting("seed") + 1)}>
        New samples
      </button>
      <label class="compare">
        <input
          type="checkbox"
          checked={kernel.setting("show_global")}
          onChange={(event) => kernel.send("show_global", event.currentTarget.checked)}
        />
        Best global line
      </label>
    </footer>
  );
}
