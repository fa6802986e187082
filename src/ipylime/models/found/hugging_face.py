"""Hugging Face models that find entities, boxes or segments: as pipelines, or with a processor."""

import copy
import inspect
import sys
from collections.abc import Callable, Hashable, Sequence
from typing import Any

from ...layout import Layout
from ...readable import percent
from ..hugging_face_forms import (
    candidates,
    library_name,
    pair_of,
    pipeline_of,
    settings_of,
    task_of,
)
from ..media import Pictures, lone_part
from ..tokens import Texts
from ..twin import twin
from . import extractive
from .finder import Finder

_Ask = Callable[[Any, Layout], list[Any]]
# By the end of a model's class name, the pipeline that reads it.
_HEADS = {
    "ForTokenClassification": "TokenClassificationPipeline",
    "ForObjectDetection": "ObjectDetectionPipeline",
    "Segmentation": "ImageSegmentationPipeline",
}


def adapt(model: Any, class_names: Sequence[Hashable] | None) -> Finder | None:
    pair, finder = pair_of(model), Finder(lambda batch, layout: call(batch, layout))
    if pair and extractive.suits(*pair):
        return extractive.finder(*pair)
    found = _built(*pair, finder) if pair else pipeline_of(model)
    if not found or not (task := task_of(found[0], _TASKS)):
        return None
    # Calls are counted on a pipeline, and some of its parts are replaced.
    pipe, options = copy.copy(found[0]), found[1]
    if task.startswith("ZeroShot"):
        options["candidate_labels"] = candidates(settings_of(pipe, options), class_names)
        pipe.tokenizer, finder.takes_names = copy.deepcopy(pipe.tokenizer), True
    ask = _TASKS[task](pipe, options, finder)

    def call(batch: Any, layout: Layout) -> list[Any]:
        pipe.model = twin(pair[0] if pair else found[0].model)
        return ask(batch, layout)

    return finder


def _built(module: Any, processor: Any, finder: Finder) -> tuple[Any, dict[str, Any]] | None:
    """The pipeline of a model that came with its processor, and how to call it."""
    if not (head := next(filter(library_name(module).endswith, _HEADS), None)):
        return None
    options: dict[str, Any] = {}
    if hasattr(processor, "tokenize"):
        parts, options = {"tokenizer": processor}, {"aggregation_strategy": "simple"}
        finder.note(
            "Tokens are joined into entities as by a pipeline with aggregation_strategy='simple'. "
            "For another way, pass the pipeline."
        )
    else:
        parts = {"image_processor": getattr(processor, "image_processor", processor)}
    device = None if getattr(module, "hf_device_map", None) else module.device
    kind = getattr(sys.modules["transformers"], _HEADS[head])
    return kind(model=twin(module), device=device, **parts), options


def _entities(pipe: Any, options: dict[str, Any], finder: Finder) -> _Ask:
    settings = settings_of(pipe, options)
    windowed = "tokenizer_params" in settings or settings.get("stride") is not None
    texts = Texts(pipe.model, pipe.tokenizer, (lambda _: None) if windowed else finder.note)
    pipe.tokenizer = texts.tokenizer
    # This pipeline takes its limit from nowhere else.
    pipe.tokenizer.model_max_length = texts.limit
    strategy = settings.get("aggregation_strategy", "none")
    if getattr(strategy, "value", strategy).lower() == "none":
        finder.note(
            "The pipeline labels each token on its own. To explain whole names, make it with "
            "aggregation_strategy='simple'."
        )

    def answer(group: list[str]) -> Any:
        return pipe(group, **{**options, "batch_size": len(group) if texts.padded else 1})

    def ask(batch: Any, layout: Layout) -> list[Any]:
        batch, layout = lone_part(batch, layout, "strings")
        answers = texts.send(batch, layout, answer)
        # A token is sent in place of an empty text, and is no part of it.
        return [one if text.strip() else [] for text, one in zip(batch, answers, strict=True)]

    return ask


def _threshold(pipe: Any, options: dict[str, Any]) -> float:
    default = inspect.signature(pipe.postprocess).parameters.get("threshold")
    return float(settings_of(pipe, options).get("threshold", default.default if default else 0))


def _boxes(pipe: Any, options: dict[str, Any], finder: Finder) -> _Ask:
    """Every box is asked for, so that a score fades past the threshold and does not fall off it."""
    finder.least = least = _threshold(pipe, options)
    if most := settings_of(pipe, options).get("top_k"):
        finder.most, options["top_k"] = most, None
        finder.note(f"The pipeline's top_k={most} applies only to the unchanged picture.")
    if least:
        finder.note(
            f"A box counts as found above the pipeline's threshold of {percent(least)}. Its score "
            "is followed below that too."
        )
    pictures = Pictures(finder.note)
    return lambda batch, layout: [
        pipe(picture, **{**options, "threshold": 0.0}) for picture in pictures(batch, layout)
    ]


def _segments(pipe: Any, options: dict[str, Any], finder: Finder) -> _Ask:
    """Segments compete for pixels, so a lower threshold would change the masks themselves."""
    pictures, least = Pictures(finder.note), _threshold(pipe, options)

    def scored(record: dict[str, Any]) -> dict[str, Any]:
        if record["score"] is None:
            finder.note("The model gives its segments no score, so one that is found has 100%.")
            return record | {"score": 1.0}
        if least:
            finder.note(
                f"The pipeline drops a segment that scores under {percent(least)}, so the output "
                "falls from there straight to zero. Make it with a lower threshold to see more."
            )
        return record

    return lambda batch, layout: [
        list(map(scored, pipe(picture, **options))) for picture in pictures(batch, layout)
    ]


_TASKS = {
    "TokenClassificationPipeline": _entities,
    "ObjectDetectionPipeline": _boxes,
    "ZeroShotObjectDetectionPipeline": _boxes,
    "ImageSegmentationPipeline": _segments,
}
