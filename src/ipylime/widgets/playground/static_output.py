"""What a notebook keeps of the playground when there is no kernel."""

from html import escape

from ...models import Model
from ...pictures import to_url
from ...readable import fit, number
from .axes import Axes
from .local import Local
from .pictures import scene
from .surface import plain

_ALT = "The model in blue and orange, samples sized by proximity, and the dashed local line"


def forms(local: Local, model: Model, axes: Axes) -> dict[str, str]:
    instance, line, output = local.points[0], local.line, local.tidy(local.outputs[0])
    place = zip(axes.names, map(plain, axes.values(instance), axes.scale), strict=True)
    weights = zip(axes.names, local.slopes / axes.scale, strict=True)
    lines = [
        f"{model.names[local.landscape.target]}: {model.kind.show(output)} at "
        + ", ".join(f"{name} = {number(value)}" for name, value in place),
        "Local weights, per unit: " + ", ".join(f"{name} {w:+.3g}" for name, w in weights),
        "Nothing to fit" if local.flat else f"{fit(line.fidelity)} (R² {line.fidelity:.2f})",
        *filter(None, [local.note]),
    ]
    picture = f'<img src="{to_url(scene(local))}" alt="{_ALT}" style="max-width:100%">'
    return {
        "text/html": f"<div>{picture}<p>{'<br>'.join(map(escape, lines))}</p></div>",
        "text/plain": "\n".join(lines),
    }
