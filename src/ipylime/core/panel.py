"""One or more models that are asked about the same instance, class and masks."""

from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ..errors import UnmatchedError, naming
from ..modalities import Modality
from ..models import Model, WritingModel
from ..models.recognition import model_for
from ..readable import listing, unknown
from .engine import Engine
from .settings import NumSamples, Question, finite


def named_models(
    model: Any, class_names: Any, threshold: Any, answer: Any
) -> dict[Hashable, Model]:
    """The models by name. A single model has the name None."""
    if not isinstance(model, Mapping):
        return {None: model_for(model, class_names, finite("threshold", threshold), answer)}
    if not model or None in model:
        raise ValueError("Each model needs a name.\nPass them as {'old': a, 'new': b}.")
    if not isinstance(class_names, Mapping) or all(
        isinstance(v, str) for v in class_names.values()
    ):
        class_names = dict.fromkeys(model, class_names)
    if not isinstance(threshold, Mapping):
        threshold = dict.fromkeys(model, threshold)
    if strangers := [name for name in (*class_names, *threshold) if name not in model]:
        raise unknown("model", strangers[0], list(model))
    models = {}
    for name, one in model.items():
        with naming(name):
            least = finite("threshold", threshold.get(name))
            models[name] = model_for(one, class_names.get(name), least, answer)
        if answer is None and len(model) > 1 and isinstance(models[name], WritingModel):
            raise ValueError(
                f"{name!r} writes its own answer, and models are compared on a single one.\n"
                "Pass the text to explain as answer=, or explain each model on its own."
            )
    return models


def columns_read(models: Mapping[Hashable, Model]) -> Sequence[Hashable] | None:
    """Every column that any of the models reads, or None if one of them does not say."""
    columns: list[Hashable] = []
    for model in models.values():
        if model.columns is None:
            return None
        if model.columns != columns:
            columns += [name for name in model.columns if name not in columns]
    return columns


class Panel:
    """Engines that share a modality and a seed, and so draw the same masks in the same order."""

    def __init__(self, engines: dict[Hashable, Engine]) -> None:
        self.engines = engines
        first = next(iter(engines.values()))
        self._first, self._untranslated = first, set(engines)
        self.compared = None not in engines
        self._unasked = set(engines)
        if self.compared and self.modality.header is not None:
            for name, engine in engines.items():
                with naming(name):
                    engine.model.pick_from(self.modality.header)

    @property
    def modality(self) -> Modality:
        return self._first.modality

    @property
    def lead(self) -> Hashable:
        """The model whose classes set the terms: the first that answers."""
        names = list(self.engines)
        return next((name for name in names if self.engines[name].model.answered), names[0])

    def plan(self, num_samples: NumSamples, method: str) -> None:
        for engine in self.engines.values():
            if (engine.num_samples, engine.planned.method) != (num_samples, method):
                engine.plan(num_samples, method)

    @property
    def targets(self) -> list[Hashable]:
        return self.engines[self.lead].model.targets

    def resolve(self, question: Question) -> Hashable:
        """The lead's name for the question's class, which every model that has answered knows."""
        for name, engine in self.engines.items():
            if engine.model.answered:
                self.asking(name, question)
        # Finding a piece of an answer can add to the targets.
        index = self.engines[self.lead].target(question)
        return self.targets[index]

    def target(self, question: Question, name: Hashable, own: int) -> int:
        """The lead's index for the class that the named model has as `own`."""
        return own if name == self.lead else self.engines[self.lead].target(question)

    def asking(self, name: Hashable, question: Question) -> Question:
        """The question as it is put to one model, whose name for the class may be its own."""
        engine = self.engines[name]
        if self.compared:
            engine.outputs()
            self._pair_up()
            if name in self._untranslated:
                engine.planned = self._translated(name, engine.planned)
                self._untranslated.remove(name)
            return self._translated(name, question)
        return question

    def _pair_up(self) -> None:
        """Beside a model of two classes, a lone number stands for the second."""
        lone = [engine.model for engine in self.engines.values() if engine.model.lone]
        for name, engine in self.engines.items() if lone else ():
            if name in self._unasked:
                self._unasked.remove(name)
                # Its failure is reported when its own turn comes.
                with suppress(RuntimeError, ValueError):
                    engine.outputs()
            other = engine.model
            if other.answered and other.kind.decides and len(other.targets) == 2:
                for model in lone:
                    model.stand_for(
                        other.targets,
                        f"The model gives one number, which is taken to count for "
                        f"{other.names[1]!r}, the second class of {name!r}. If it counts for the "
                        "first, have it return a figure for each class.",
                    )
                return

    def _translated(self, name: Hashable, question: Question) -> Question:
        lead = self.engines[self.lead]
        if question.target is not None and lead.model.kind.open_ended:
            # It may not have given that label yet, so each model looks for the name itself.
            return question
        index = lead.target(question)
        if (place := self.counterpart(name, index)) is not None:
            return replace(question, target=self.engines[name].model.targets[place])
        own, other = lead.model, self.engines[name].model
        # A model that gives only labels may not have given this one yet.
        if other.kind.open_ended and len(other.targets) < len(own.targets):
            return replace(question, target=own.targets[index])
        if own.kind.lost or other.kind.lost:
            shared = [one for i, one in enumerate(own.names) if own.same_in(other, i) is not None]
            advice = f"Choose a target that both have: {listing(shared)}."
            raise UnmatchedError(
                f"{name!r} does not find {own.names[index]} where {self.lead!r} does. It has "
                f"{listing(other.names)}.\n{advice if shared else 'Explain each model on its own.'}"
            )
        # Names are more use than numbers, so the advice is to give them to the model that has none.
        lacking = not other.kind.decides or (isinstance(own.targets[0], str) and own.kind.decides)
        unnamed, named = (name, own) if lacking else (self.lead, other)
        raise UnmatchedError(
            f"The classes cannot be matched by name: {self.lead!r} has {listing(own.targets)}, and "
            f"{name!r} has {listing(other.targets)}.\nName them alike, in that model's own order: "
            f"class_names={{{unnamed!r}: [{listing(named.targets, 4)}]}}."
        )

    def counterpart(self, name: Hashable, index: int) -> int | None:
        """Where one model has the lead's class with this index."""
        own, other = self.engines[self.lead].model, self.engines[name].model
        return index if other is own else own.same_in(other, index)
