"""Models that embed their input, explained by a cosine: between a pair, or to the instance."""

import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from ..layout import Layout
from ..readable import listing
from ..samples import Floats
from .arrays import as_array
from .hugging_face_forms import library_name, outputs_of, pair_of, pipeline_of, settings_of, task_of
from .media import Note, Pictures, require, sounds
from .predictor import Predictor, UnsuitableInputError
from .tokens import Texts
from .twin import twin

_Embed = Callable[[Any, Layout], Floats]
_PIPELINES = {
    "FeatureExtractionPipeline": "tokenizer",
    "ImageFeatureExtractionPipeline": "image_processor",
}
_ENCODERS = ("Model", "ModelWithProjection")
_MEASURES = ("get_sentence_embedding_dimension", "get_embedding_dimension", "similarity")
_MOST_PICTURES = 16
_OTHERWISE = (
    "If the model was trained with another pooling, pass its SentenceTransformer, or a function "
    "that returns the similarity."
)


def adapt(model: Any) -> Predictor | None:
    predictor = Predictor(lambda batch, layout: cosine(batch, layout), ["similarity"], "value")
    embed = _bare(model, predictor.note) or _piped(model, predictor.note)
    if not (embed := embed or _encoding(model, predictor.note)):
        return None
    cosine = _Cosine(embed, predictor.note)
    return predictor


class _Cosine:
    def __init__(self, embed: _Embed, note: Note) -> None:
        self._embed, self._note = embed, note
        self._own: Floats | None = None

    def __call__(self, batch: Any, layout: Layout) -> Floats:
        slots = layout.slots
        if len(slots) > 2 or any(slot.layout.holds == "lists" for slot in slots):
            raise UnsuitableInputError(
                "An embedding model compares two single things, and this instance has "
                f"{listing(slot.name for slot in slots)}.\nPass a pair, such as (query, passage)."
            )
        sides = [self._units(slot.of(batch), slot.layout) for slot in slots]
        if len(sides) == 2:
            self._note(
                f"The output is the cosine between the embeddings of {slots[0].name!r} and "
                f"{slots[1].name!r}."
            )
            return np.asarray((sides[0] * sides[1]).sum(axis=1).clip(-1, 1))
        units = sides[0] if sides else self._units(batch, layout)
        if self._own is None:
            self._own = units[0]
            self._note(
                f"The output is the cosine to the embedding of the unchanged {layout.noun}, so it "
                "starts at 1. To compare it with another, pass both as a pair."
            )
        return np.asarray((units @ self._own).clip(-1, 1))

    def _units(self, batch: Any, layout: Layout) -> Floats:
        """Embeddings of length one. A part that is held fixed is embedded once for the batch."""
        rows = np.arange(len(batch))
        if layout.holds == "strings":
            places = {text: place for place, text in enumerate(dict.fromkeys(batch))}
            batch, rows = list(places), np.array([places[text] for text in batch])
        vectors = np.asarray(self._embed(batch, layout), dtype=float)
        if vectors.ndim != 2 or len(vectors) != len(batch):
            raise UnsuitableInputError(
                f"The model embedded {len(batch):,} inputs as an array of shape {vectors.shape}.\n"
                "It must give one vector for each."
            )
        lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
        return np.asarray(vectors / np.where(lengths == 0, 1, lengths))[rows]


def _bare(model: Any, note: Note) -> _Embed | None:
    """An encoder with no head, for one kind of input."""
    if not (pair := pair_of(model)) or not (name := library_name(pair[0])).endswith(_ENCODERS):
        return None
    module, processor = pair
    own = module.get_base_model() if hasattr(module, "get_base_model") else module
    headless = own.base_model is own or name.endswith("Projection")
    joint = own.config.is_encoder_decoder or hasattr(own, "get_text_features")
    # One that returns a tuple is read as any module is: its last row of numbers is its outputs.
    plain = headless and own.config.return_dict and not joint
    return _pooling(module, processor, note) if plain else None


def _piped(model: Any, note: Note) -> _Embed | None:
    if not (found := pipeline_of(model)) or not (task := task_of(found[0], _PIPELINES)):
        return None
    pipe, settings = found[0], settings_of(*found)
    limit = {**settings, **settings.get("tokenize_kwargs", {})}.get("max_length")
    processor = getattr(pipe, _PIPELINES[task])
    return _pooling(pipe.model.base_model, processor, note, limit, settings.get("pool"))


def _pooling(
    module: Any, processor: Any, note: Note, limit: int | None = None, pooler: bool | None = None
) -> _Embed:
    if heads := [name for name in module.config.architectures or () if "Classification" in name]:
        note(
            f"The model was saved as a {heads[0]}, and only its encoder is used here. To explain "
            "its prediction, pass it with that head."
        )

    def pooled(inputs: Any) -> Floats:
        vectors, way = _pooled(module, inputs, outputs_of(module, inputs), pooler)
        note(f"The embedding is taken to be {way}. {_OTHERWISE}")
        return vectors

    if hasattr(processor, "tokenize"):
        texts = Texts(module, processor, note, limit)
        options = {"truncation": True, "max_length": texts.limit, "padding": texts.padded}

        def answer(group: list[str]) -> Floats:
            return pooled(texts.tokenizer(group, return_tensors="pt", **options))

        return lambda batch, layout: np.array(texts.send(batch, layout, answer))
    if rate := getattr(processor, "sampling_rate", None):
        return lambda batch, layout: pooled(
            processor(sounds(batch, layout, rate, note), sampling_rate=rate, return_tensors="pt")
        )
    pictures = Pictures(note)

    def look(batch: Any, layout: Layout) -> Floats:
        every = pictures(batch, layout)
        groups = (every[i : i + _MOST_PICTURES] for i in range(0, len(every), _MOST_PICTURES))
        return np.vstack([pooled(processor(images=one, return_tensors="pt")) for one in groups])

    return look


def _pooled(module: Any, inputs: Any, outputs: Any, pooler: bool | None) -> tuple[Floats, str]:
    """One vector for each input, and what it is.

    The pooler is not used unasked, since many checkpoints lack it and load it with random weights.
    """
    for key in ("pooler_output",) if pooler else ("text_embeds", "image_embeds"):
        if key in outputs:
            return as_array(outputs[key]).reshape(len(outputs[key]), -1), f"the model's {key}"
    states = as_array(outputs[0]).astype(float)
    if "input_ids" in inputs:
        read = as_array(inputs.get("attention_mask", np.ones(states.shape[:2])))[..., None]
        return (states * read).sum(axis=1) / read.sum(axis=1), "the mean of the last layer's tokens"
    if states.ndim == 4:
        return states.mean(axis=(2, 3)), "the mean of the last layer over the picture"
    if any(
        name.endswith(("cls_token", "class_embedding")) for name, _ in module.named_parameters()
    ):
        return states[:, 0], "the last layer's class token"
    return states.mean(axis=1), "the mean of the last layer's positions"


def _encoding(model: Any, note: Note) -> _Embed | None:
    """A SentenceTransformer, or anything that can only `encode`. An autoencoder is neither."""
    if isinstance(model, str) or not callable(getattr(model, "encode", None)):
        return None
    torch = sys.modules.get("torch")
    network = torch is not None and isinstance(model, torch.nn.Module)
    predicts = any(
        hasattr(model, name) for name in ("predict", "predict_proba", "decision_function")
    )
    if predicts or (
        callable(model) and not (network and any(hasattr(model, m) for m in _MEASURES))
    ):
        return None
    pictures = Pictures(note)
    # It would draw a bar for every batch wherever logging is set to INFO.
    quiet = {"show_progress_bar": False} if hasattr(model, "model_card_data") else {}

    def embed(batch: Any, layout: Layout) -> Floats:
        if layout.holds == "pixels":
            batch = pictures(batch, layout)
        else:
            require(layout, "strings")
        note("The embeddings are those of the model's own encode, with its own pooling.")
        # encode puts a module in evaluation mode for good.
        return as_array((twin(model) if network else model).encode(list(batch), **quiet))

    return embed
