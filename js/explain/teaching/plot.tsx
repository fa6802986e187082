/** The samples as dots. The same dots glide from one step's axes to the next's. */

export interface Axis {
  title: string;
  values: number[];
  span: number[];
  /** Where to write figures, if not at the span's ends. */
  marks?: number[];
  write(value: number): string;
}

interface Props {
  x: Axis;
  y: Axis;
  /** From 0 to 1, for each dot. */
  sizes: number[];
  /** A line to compare the dots with, in the axes' units. */
  guide: number[][];
  chosen: number | null;
  onChoose(point: number): void;
}

const [LEFT, RIGHT, TOP, FLOOR] = [62, 424, 14, 232];

function scale({ span: [low = 0, high = 1] }: Axis, from: number, to: number) {
  // A dot that is off the scale waits just past its end.
  return (value: number) =>
    from + (to - from) * Math.max(-0.03, Math.min((value - low) / (high - low || 1), 1.03));
}

export function Plot({ x, y, sizes, guide, chosen, onChoose }: Props) {
  const [across, up] = [scale(x, LEFT + 10, RIGHT), scale(y, FLOOR - 10, TOP)];
  const dots = sizes.map((size, point) => {
    const [a = 0, b = 0] = [x.values[point], y.values[point]];
    const r = (sizes.length > 40 ? 1 : 1.5) * (1.6 + 3.6 * Math.sqrt(size));
    return { cx: across(a), cy: up(b), r, "data-point": point };
  });
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the list of samples serves the keyboard.
    <svg
      class="plot"
      viewBox="0 0 440 270"
      role="img"
      aria-label={`${sizes.length} samples: ${y.title} against ${x.title}`}
      onClick={({ target }) => {
        const { point } = (target as SVGElement).dataset;
        if (point) onChoose(Number(point));
      }}
    >
      <path d={`M${LEFT},${TOP - 8}V${FLOOR}H${RIGHT + 8}`} />
      {(x.marks ?? x.span).map((value, end) => (
        <text key={end} x={across(value)} y={FLOOR + 16}>
          {x.write(value)}
        </text>
      ))}
      {(y.marks ?? y.span).map((value, end) => (
        <text key={end} x={LEFT - 6} y={up(value) + 4} style="text-anchor:end">
          {y.write(value)}
        </text>
      ))}
      <text x={(LEFT + RIGHT) / 2} y={FLOOR + 28}>
        {x.title}
      </text>
      <text transform={`translate(${LEFT - 50},${(TOP + FLOOR) / 2})rotate(-90)`}>{y.title}</text>
      <polyline points={guide.map(([a = 0, b = 0]) => [across(a), up(b)]).join(" ")} />
      {dots.map((dot, point) => (
        <circle key={point} {...dot} />
      ))}
      <circle class="own" {...dots[0]} />
      {chosen !== null && <circle class="chosen" {...dots[chosen]} r={9} />}
    </svg>
  );
}
