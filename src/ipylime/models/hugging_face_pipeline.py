"""Hugging Face pipelines that classify texts, images or audio."""

import copy
from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from ..layout import Layout
from ..readable import unique
from .hugging_face import own_labels
from .hugging_face_forms import candidates, pipeline_of, settings_of, task_of
from .kinds import KindName
from .media import Pictures, sounds
from .predictor import Predictor
from .shrinking import through_processor
from .text_pairs import paired, templated
from .tokens import Texts
from .twin import twin

_READS = {
    "TextClassificationPipeline": "strings",
    "ZeroShotClassificationPipeline": "strings",
    "ImageClassificationPipeline": "pixels",
    "ZeroShotImageClassificationPipeline": "pixels",
    "AudioClassificationPipeline": "waves",
}
_MOST_INPUTS = 32


def adapt(model: Any, class_names: Sequence[Hashable] | None = None) -> Predictor | None:
    if not (found := pipeline_of(model)):
        return None
    model, options = found
    if (task := task_of(model, _READS)) is None:
        raise TypeError(
            f"A {type(model).__name__} gives no score for each class.\nPass a classification "
            "pipeline, or a function that turns this one's answers into a number for each input. "
            "If it finds things, have the function return records, and pass Detector(function)."
        )
    # Calls are counted on a pipeline, and some of its parts are replaced below.
    pipe = copy.copy(model)
    settings = settings_of(pipe, options)
    config = pipe.model.config
    if task.startswith("ZeroShot"):
        labels = options["candidate_labels"] = candidates(settings, class_names)
    else:
        labels, config = _told_apart(config)
        options["top_k"] = len(labels)

    def answer(inputs: list[Any], **more: Any) -> list[Any]:
        size = min(len(inputs), _MOST_INPUTS) * (len(labels) if texts and texts.beside else 1)
        # The labels that a text is paired with differ in length.
        size = 1 if texts and texts.beside and not texts.padded else min(size, _MOST_INPUTS)
        replies = pipe(inputs, **{**options, **more, "batch_size": size})
        return [_in_order(one, labels) for one in replies]

    def from_texts(texts: Texts, batch: Any, layout: Layout) -> list[Any]:
        # A zero-shot pipeline makes pairs of its own.
        if texts.beside is None and (chats := templated(batch, layout, texts.tokenizer)):
            return texts.in_groups(
                chats, lambda rows: answer([chats[row] for row in rows], add_special_tokens=False)
            )
        if texts.beside is not None or len(layout.slots) < 2:
            return texts.send(batch, layout, answer)
        cut = settings["truncation"] if str(settings.get("truncation")).startswith("only") else True

        def from_pairs(pairs: list[tuple[str, str]]) -> list[Any]:
            return answer([dict(text=a, text_pair=b) for a, b in pairs], truncation=cut)  # noqa: C408

        return texts.send_pairs(batch, paired(batch, layout, predictor), from_pairs, cut)

    def call(batch: Any, layout: Layout) -> Any:
        pipe.model = twin(model.model)
        if config is not model.model.config:
            pipe.model.config = config
        if texts:
            return np.array(from_texts(texts, batch, layout))
        if _READS[task] == "pixels":
            return np.array(answer(pictures(batch, layout)))
        rate = pipe.feature_extractor.sampling_rate
        return np.array(answer(sounds(batch, layout, rate, predictor.note)))

    predictor = Predictor(call, labels, _kind(pipe, task, settings))
    if predictor.kind == "score":
        predictor.note("The pipeline returns raw scores (logits), not probabilities.")
    pictures, texts = Pictures(predictor.note), None
    if _READS[task] == "pixels":
        predictor.shrinker = through_processor(pictures, pipe.image_processor)
    if _READS[task] == "strings":
        texts = Texts(pipe.model, pipe.tokenizer, predictor.note, settings.get("max_length"))
        pipe.tokenizer = texts.tokenizer
        if task.startswith("ZeroShot"):
            template = settings.get("hypothesis_template", "This example is {}.")
            texts.beside = template.format(max(labels, key=len))
            # This pipeline takes its limit from nowhere else.
            pipe.tokenizer.model_max_length = texts.limit
        else:
            options.update(truncation=True, max_length=texts.limit)
    elif task.startswith("ZeroShot"):
        pipe.tokenizer = copy.deepcopy(pipe.tokenizer)
    return predictor


def _told_apart(config: Any) -> tuple[list[str], Any]:
    """Scores come sorted and named, and ImageNet has two classes named "crane"."""
    own = own_labels(config)
    labels = list(unique(map(str, own)))
    if labels != own:
        config = copy.copy(config)
        config.id2label = dict(enumerate(labels))
    return labels, config


def _kind(pipe: Any, task: str, settings: dict[str, Any]) -> KindName:
    if task.startswith("ZeroShot"):
        return "probability"
    function = settings.get("function_to_apply")
    function = getattr(function, "value", function)
    if pipe.model.config.problem_type == "regression" and function in (None, "none"):
        return "value"
    return "score" if str(function).lower() == "none" and function else "probability"


def _in_order(answer: Any, labels: list[str]) -> list[float]:
    if isinstance(answer, dict):
        scores = dict(zip(answer["labels"], answer["scores"], strict=True))
    else:
        scores = {record["label"]: record["score"] for record in answer}
    return [scores[label] for label in labels]
