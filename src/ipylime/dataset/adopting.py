"""Starting a run from saved results, once they are seen to be for its model and instances."""

import math
import os
from typing import Any

import numpy as np

from ..core.engine import Engine
from ..explanation import Explanation
from ..export.report import display
from ..modalities import entry_type
from ..readable import listing, number
from .dataset_run import DatasetRun
from .explanations import Explanations, load
from .marks import Marks
from .matching import checked, entry_of

# Each costs a call of the model.
_CHECKED = 5


def adopt(run: DatasetRun, results: Any) -> Marks | None:
    """Give the run its results, and return the marks that were saved with them."""
    results = load(results) if isinstance(results, str | os.PathLike) else results
    saved = checked(results, "results")
    if len(results) != len(run.instances):
        raise ValueError(
            f"results has {len(results):,} items, but X has {len(run.instances):,} instances.\n"
            "Pass the X that they were made from."
        )
    indices = list(saved)
    for place in np.unique(np.linspace(0, len(saved) - 1, min(_CHECKED, len(saved))).astype(int)):
        index = indices[place]
        engine = run.instances.session(index).engine
        if difference := _difference(saved[index], engine):
            raise ValueError(
                f"These results are not for this model and X: instance {index} {difference}.\n"
                "Pass the model, X and keywords that they were made with, or leave results out."
            )
        run.meet(index, engine)
    run.adopt(saved)
    return results.marks if isinstance(results, Explanations) else None


def _difference(saved: Explanation, engine: Engine) -> str | None:
    modality, model, name = engine.modality, engine.model, display(saved).name
    own = entry_type(modality.view)(modality.view, modality.features, modality.labels, None)
    if own.text != entry_of(saved).text:
        return "is another one"
    if modality.features != saved.features:
        return f"has the features {listing(modality.features, 4)}, not {listing(saved.features, 4)}"
    if saved.method != engine.planned.method:
        return f"was explained with method={saved.method!r}"
    outputs = engine.outputs()
    if name not in model.names and not model.kind.open_ended:
        return f"was explained for {name!r}, and the classes are {listing(model.names)}"
    now = float(outputs[model.names.index(name)]) if name in model.names else 0.0
    if engine.noisy or math.isclose(now, saved.prediction, rel_tol=1e-3, abs_tol=1e-6):
        return None
    return f"had the output {number(saved.prediction, 5)}, and now has {number(now, 5)}"
