/** Fidelity against the number of features: the trade-off, as a curve to pick from. */

import { count } from "../shared/readable";
import type { Settings } from "./payloads";
import type { Scene } from "./scene";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, FLOOR] = [230, 58, 14, 220, 5, 44];

interface Props {
  scene: Scene;
  used: number;
  budget: Settings["num_features"];
}

export function Curve({ scene: { kernel, result }, used, budget }: Props) {
  const most = result.curve.at(-1)?.[0] ?? 1;
  // Most of the gain comes from the first few features, so a long axis is logarithmic.
  const spread = most > 15 ? Math.log : (features: number) => features - 1;
  const x = (features: number) => LEFT + ((RIGHT - LEFT) * spread(features)) / (spread(most) || 1);
  const y = (fidelity: number) => FLOOR - (FLOOR - TOP) * Math.max(0, fidelity);
  const line = result.curve
    .map(([features, fidelity]) => `${x(features)},${y(fidelity)}`)
    .join(" ");
  const at = Math.max(1, Math.min(used, most));

  const pick = (event: PointerEvent) => {
    if (event.buttons !== 1) return;
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const place = ((event.clientX - box.left) * WIDTH) / box.width;
    const away = (features: number) => Math.abs(x(features) - place);
    const [nearest] = result.curve.reduce((a, b) => (away(b[0]) < away(a[0]) ? b : a));
    if (nearest !== budget) kernel.send("num_features", nearest);
  };
  const preset = (label: string, value: "auto" | null, hint: string) => (
    <button
      type="button"
      class="link"
      title={hint}
      aria-pressed={budget === value}
      onClick={() => kernel.send("num_features", budget === value ? at : value)}
    >
      {label}
    </button>
  );
  const spoken = result.curve
    .filter(([features]) => [1, 2, 3, 5, 10, 20, most].includes(features))
    .map(([features, fidelity]) => `${fidelity.toFixed(2)} with ${count(features, "feature")}`);
  return (
    <div class="curve">
      <div class="caption">
        <span>Fit by features</span>
        {preset("Auto", "auto", "The fewest features that keep the fit")}
        {preset("All", null, "Every feature")}
      </div>
      <svg
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label={`R² is ${spoken.join(", ")}`}
        onPointerDown={pick}
        onPointerMove={pick}
      >
        <path class="grid" d={`M${LEFT},${TOP}H${RIGHT}M${LEFT},${FLOOR}H${RIGHT}`} />
        <polygon points={`${LEFT},${FLOOR} ${line} ${x(most)},${FLOOR}`} />
        <polyline points={line} />
        <path class="stem" d={`M${x(at)},${FLOOR}V${y(result.fidelity)}`} />
        <circle cx={x(at)} cy={y(result.fidelity)} r={4} />
        <text x={4} y={TOP + 4}>
          1
        </text>
        <text x={4} y={FLOOR + 2}>
          0
        </text>
        {[...new Set([1, most, at])]
          .filter((features) => features === at || Math.abs(x(features) - x(at)) > 18)
          .map((features) => (
            <text key={features} x={x(features)} y={HEIGHT - 2}>
              {features}
            </text>
          ))}
      </svg>
    </div>
  );
}
