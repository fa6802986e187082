interface Props {
  label: string;
  value: number;
  /** The value for reading. */
  text: string;
  min: number;
  max: number;
  step?: number | "any";
  hint?: string;
  disabled?: boolean;
  onInput(value: number): void;
}

/** A bare range input that reports every position as it is dragged. */
export function Range({ label, value, text, min, max, step = 1, disabled, onInput }: Props) {
  const filled = (100 * (value - min)) / (max - min || 1);
  return (
    <input
      type="range"
      aria-label={label}
      aria-valuetext={text}
      min={min}
      max={max}
      step={step}
      value={value}
      disabled={disabled}
      style={`--filled:${Math.max(0, Math.min(filled, 100))}%`}
      onInput={(event) => onInput(event.currentTarget.valueAsNumber)}
    />
  );
}

export function Slider(props: Props) {
  return (
    <div class="slider" title={props.hint}>
      <span aria-hidden="true">{props.label}</span>
      <Range {...props} />
      <b aria-hidden="true">{props.text}</b>
    </div>
  );
}
