"""The forms in which a Hugging Face model is passed: as a pipeline, or with its processor."""

import sys
from collections.abc import Hashable, Mapping, Sequence
from functools import partial
from typing import Any

from .twin import twin


def pair_of(model: Any) -> tuple[Any, Any] | None:
    """A module and its tokenizer or other processor, which may have come in either order."""
    torch = sys.modules.get("torch")
    if torch is None or "transformers" not in sys.modules:
        return None
    if not isinstance(model, tuple | list) or len(model) != 2:
        return None
    module, processor = model if isinstance(model[0], torch.nn.Module) else model[::-1]
    paired = isinstance(module, torch.nn.Module) and hasattr(processor, "save_pretrained")
    return (module, processor) if paired else None


def pipeline_of(model: Any) -> tuple[Any, dict[str, Any]] | None:
    """A pipeline, and the keywords that `partial` has bound to it."""
    options: dict[str, Any] = {}
    if isinstance(model, partial) and not model.args:
        model, options = model.func, dict(model.keywords)
    pipelines = sys.modules.get("transformers.pipelines.base")
    return (model, options) if pipelines and isinstance(model, pipelines.Pipeline) else None


def task_of(pipe: Any, tasks: Mapping[str, Any]) -> str | None:
    """Which of these class names the pipeline has or inherits."""
    return next((kind.__name__ for kind in type(pipe).__mro__ if kind.__name__ in tasks), None)


def settings_of(pipe: Any, options: dict[str, Any]) -> dict[str, Any]:
    return {**pipe._preprocess_params, **pipe._postprocess_params, **options}


def library_name(module: Any) -> str:
    """The name of a model's class. A user's own subclass may return anything, so it has none."""
    kind = type(module.get_base_model() if hasattr(module, "get_base_model") else module)
    return kind.__name__ if kind.__module__.startswith("transformers") else ""


def candidates(settings: dict[str, Any], class_names: Sequence[Hashable] | None) -> list[str]:
    labels = settings.get("candidate_labels", class_names)
    if labels is None:
        raise ValueError(
            "A zero-shot pipeline needs labels to choose from.\n"
            "Pass them as class_names: Explain(pipe, x, class_names=['sport', 'politics'])."
        )
    labels = labels.split(",") if isinstance(labels, str) else labels
    return list(dict.fromkeys(str(label).strip() for label in labels))


def outputs_of(module: Any, inputs: Mapping[str, Any]) -> Any:
    """All that a model returns for what its processor made, by name."""
    torch = sys.modules["torch"]
    tensors = {name: torch.as_tensor(one, device=module.device) for name, one in inputs.items()}
    cast = {name: one.to(module.dtype) for name, one in tensors.items() if one.is_floating_point()}
    with torch.no_grad():
        return twin(module)(**tensors | cast, return_dict=True)
