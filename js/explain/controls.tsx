/** The menu and the sliders that re-run the explanation. */

import { memo } from "../shared/memo";
import { number } from "../shared/readable";
import { Slider } from "../shared/slider";
import { Curve } from "./curve";
import { FamilyMenu } from "./family";
import { MethodSwitch } from "./methods";
import { butEdits, type Scene } from "./scene";

export const SAMPLE_STOPS = [50, 100, 200, 500, 1000, 2000, 5000, 10000, 20000, 50000];

export const Controls = memo(({ scene }: { scene: Scene }) => {
  const { kernel, instance, largest } = scene;
  const settings = kernel.get("_settings");
  const budget = kernel.latest("num_features", settings.num_features);
  const least = kernel.latest("min_weight", settings.min_weight);
  const width = kernel.latest("kernel_width", settings.kernel_width);
  const samples = kernel.latest("num_samples", settings.num_samples);

  const local = settings.method === "lime";
  const all = instance.features.length;
  const used =
    budget === "auto" ? (kernel.get("_result")?.weights.length ?? 0) : Math.min(budget ?? all, all);
  const step = 10 ** Math.floor(Math.log10((largest || 1) / 20));
  const stop = samples === "auto" ? 0 : 1 + SAMPLE_STOPS.filter((s) => s < samples).length;
  const minimum = (
    <Slider
      label="Min. weight"
      hint="Smaller weights are not drawn"
      disabled={!scene.weighted || scene.veiled}
      value={least}
      text={number(least)}
      min={0}
      max={Number((Math.ceil(Math.max(largest, least) / step) * step).toPrecision(6))}
      step={step}
      onInput={(value) => kernel.send("min_weight", value)}
    />
  );
  if (!scene.live) {
    return (
      <>
        <p class="aside remark">
          The model is not here. After a click, the figure is the explanation's estimate.
        </p>
        {scene.weighted && minimum}
      </>
    );
  }
  return (
    <>
      <MethodSwitch scene={scene} />
      {local && <FamilyMenu scene={scene} />}
      {local && scene.explained && <Curve scene={scene} used={used} budget={budget} />}
      <div class="sliders">
        <Slider
          label="Features"
          hint="The most features that the explanation may use"
          value={used}
          text={budget === null ? "all" : `${used}`}
          min={1}
          max={Math.min(all, 50)}
          onInput={(value) => kernel.send("num_features", value)}
        />
        {minimum}
        <Slider
          label="Locality"
          hint="The kernel's width: lower counts only the samples nearest to the instance"
          disabled={!local}
          value={width}
          text={number(width)}
          min={0.05}
          max={1}
          step={0.01}
          onInput={(value) => kernel.send("kernel_width", value)}
        />
        <Slider
          label="Samples"
          hint="The most model calls. Auto stops once the weights are settled"
          value={stop}
          text={samples === "auto" ? "auto" : number(samples)}
          min={0}
          max={SAMPLE_STOPS.length}
          onInput={(value) => kernel.send("num_samples", SAMPLE_STOPS[value - 1] ?? "auto")}
        />
      </div>
    </>
  );
}, butEdits);
