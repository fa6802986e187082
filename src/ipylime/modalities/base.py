"""What the engine needs from any kind of instance."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType
from typing import Any, ClassVar, Self

import numpy as np

from ..layout import Box, Ground, Layout, Shrinker
from ..readable import find, listing
from ..samples import Codes, Floats, Indices, Masks, References, short_blocks
from .axes import Axes
from .dataset import Cleaner, Dataset
from .moves import HIDING, Alternatives, Effort, Replacement, hiding_effort
from .view import View


@dataclass(frozen=True)
class Options:
    """The user's choices that shape a representation, and the columns that the model reads."""

    data: Any = None
    features: Any = None
    fill: Any = None
    feature_names: Sequence[str] | None = None
    sample_rate: float | None = None
    columns: Sequence[Hashable] | None = None
    axes: Any = None
    declared: bool = False
    """Whether `modality=` says what the instance is, so that this is no guess."""
    prompt: bool = False
    """Whether the instance is for a model that writes, whose calls are too dear for many words."""

    @classmethod
    def telling(cls, data: Any, arguments: Mapping[str, Any]) -> Self:
        """Those of `Explainer`'s arguments that tell what an instance is."""
        names = ("features", "fill", "feature_names", "sample_rate", "axes")
        given: dict[str, Any] = {name: arguments.get(name) for name in names}
        return cls(data, **given)


@dataclass(frozen=True)
class Probes:
    """The inputs behind some sliders' curves. They may be put to the model in any steps."""

    modality: "Modality"
    """What turns `codes` into batches."""
    codes: Codes
    """For each slider in turn, and each of its positions in turn, a row for each stand-in."""
    positions: dict[int, Floats]
    """By control, rising, in the slider's own units. The present position is among them."""
    shares: dict[int, Floats]
    """By control, the share of each stand-in for the features that stay hidden."""

    def curves(self, outputs: Floats) -> dict[int, Floats]:
        """From an output row for each row of `codes`, one for each position of each slider."""
        curves, start = dict[int, Floats](), 0
        for control, shares in self.shares.items():
            stop = start + len(self.positions[control]) * len(shares)
            curves[control] = shares @ outputs[start:stop].reshape(
                -1, len(shares), outputs.shape[1]
            )
            start = stop
        return curves


class Modality(ABC):
    """One instance as features, and the model input that goes with each choice of them."""

    view_type: ClassVar[type[View]]
    dataset_type: ClassVar[type[Dataset]] = Dataset
    options: ClassVar[tuple[str, ...]] = ("features", "fill")
    """The `Options` that it reads. Any other that is given would have no effect."""
    spans: ClassVar[tuple[Axes, ...]] = ()
    """The sets of axes, apart from the channels, by which `axes=` chooses this modality."""
    layout: Layout
    noun: str
    """What one feature is called."""
    features: tuple[str, ...]
    input_bytes: int
    notes: tuple[str, ...] = ()
    segments: Indices | None = None
    deterministic = True
    """Whether a mask alone fixes the model's input."""
    most_samples = 5000
    """Where num_samples="auto" gives up."""
    sketched = False
    """Whether its models tend to be so slow that "auto" stops once the overall picture is clear."""
    lasting_names = True
    """Whether a feature's name means the same in another instance, or another split of this one."""
    reads_data = False
    """Whether the instance is one of a table of rows, and takes its stand-ins from the others."""

    guests: Mapping[str, tuple[Any, Options]] = MappingProxyType({})
    """By name, the values within it that it leaves for other modalities to split."""

    @abstractmethod
    def __init__(self, x: Any, options: Options) -> None: ...

    @abstractmethod
    def batch(self, codes: Codes) -> Any:
        """New model inputs, one for each row of codes, which the model is free to change."""

    def shrunk(self, shrinker: Shrinker) -> Self:
        """The same with smaller inputs, of which the model makes what it would have made anyway."""
        return self

    @cached_property
    def labels(self) -> tuple[str, ...]:
        return self.features

    @cached_property
    def inert(self) -> Masks:
        """The features whose hiding leaves the input as it was."""
        return np.zeros(len(self.features), dtype=bool)

    @cached_property
    def places(self) -> Floats | None:
        """Where each feature lies, shaped (feature, axis), if near ones tend to matter alike.

        Any unit will do, so long as it is the same along every axis.
        """
        return None

    @cached_property
    def excerpts(self) -> tuple[str, ...] | None:
        """What hiding each feature takes out, if they are all text."""
        return None

    def unseen(self, seen: Box | None) -> Masks:
        """The features that lie wholly outside what a model sees."""
        return np.zeros(len(self.features), dtype=bool)

    @cached_property
    def view(self) -> View:
        return self.view_type()

    def values(self) -> Sequence[Any]:
        """Each feature's value, if features have values, for a data set's plots and searches.

        It is None, or a bool, int, float, str, timedelta or datetime without a zone.
        """
        return ()

    @property
    def filled_view(self) -> View:
        """The view with what fills a hidden feature, which a result does not keep."""
        return self.view

    def payload(self) -> dict[str, Any]:
        """The view for the widget, which may show more than a file may hold."""
        return self.filled_view.payload(self.features, self.segments)

    @property
    def header(self) -> Sequence[Hashable] | None:
        """The key of each column of a batch, if it has columns."""
        return None

    def draw(self, masks: Masks, rng: np.random.Generator) -> Codes:
        """Choose a stand-in for each hidden feature."""
        return ~masks

    def odds(self, codes: Codes) -> Floats:
        """How much each draw counts: less than one if `draw` favours its stand-ins."""
        return np.ones(len(codes))

    def describe(self, codes: Codes) -> Floats:
        """The covariates of `Draws`."""
        return np.empty((len(codes), 0))

    def effects(self, codes: Codes, slopes: Floats) -> Floats:
        """The same as `describe(codes) @ slopes`, which a subclass may find a quicker way to."""
        parts = short_blocks(len(codes), len(slopes) + 1)
        return np.concatenate([self.describe(codes[rows]) @ slopes for rows in parts])

    def stand_ins(self, mask: Masks) -> tuple[Codes, Floats]:
        """The inputs whose mean output answers for this mask, and the share of each."""
        return ~mask[None], np.ones(1)

    def likeliest(self, hidden: Iterable[Hashable]) -> Codes:
        """The codes of the likeliest input with these features hidden."""
        codes, shares = self.stand_ins(self.mask(hidden))
        return np.asarray(codes[shares.argmax()])

    def settles(self, hidden: Sequence[Hashable]) -> bool:
        """Whether there is just one input with these features hidden."""
        return self.deterministic or not hidden

    def referenced(self, most: int) -> Self:
        """This instance as Shapley values hide it: from any one of at most this many references."""
        return self

    @property
    def references(self) -> References:
        """Those of an instance that is `referenced`."""
        return References(~self.inert[None], np.empty((1, 0)), np.empty(0, np.intp))

    def edited(self, values: Mapping[Any, Any]) -> tuple[Self, Masks]:
        """This instance with new values, and the features that those leave as they were."""
        raise ValueError(
            f"This {self.layout.noun} has no values to change.\nHide {self.noun}s instead."
        )

    def merged(self, values: Mapping[Any, Any], newer: Mapping[Any, Any]) -> dict[Any, Any]:
        """Two sets of edited values as one. Where both change the same thing, the newer wins."""
        return {**values, **newer}

    def changes(self, values: Mapping[Any, Any]) -> dict[int, str]:
        """For each feature that these edited values change, from what to what."""
        return {}

    def positions(self, values: Mapping[Any, Any]) -> list[dict[str, Any]]:
        """Where each control stands: its "own" position, and "now" that these values are set."""
        return []

    def moved(
        self, values: Mapping[Any, Any], control: int, position: Any
    ) -> tuple[dict[Any, Any], str]:
        """The edited values once a control is moved, and the feature that this brings back."""
        raise ValueError(f"This instance has no values to change.\nHide {self.noun}s instead.")

    @property
    def sliders(self) -> dict[int, int]:
        """The controls that have a curve, and the feature of each."""
        return {}

    def probes(
        self, values: Mapping[Any, Any], hidden: Iterable[Hashable], controls: Sequence[int]
    ) -> Probes:
        """What to ask the model for the curves of one or more `sliders`, under these edits."""
        raise ValueError(f"This instance has no sliders.\nHide {self.noun}s instead.")

    def edits(self, codes: Codes) -> tuple[list[str], dict[Any, Any]]:
        """The hidden features and the values that turn the instance into one row of codes."""
        return [self.features[index] for index in np.flatnonzero(codes)], {}

    def stand_in_labels(self, codes: Codes) -> list[str]:
        """What takes the place of each hidden feature in one row of codes, if that varies."""
        return []

    def playback(self, mask: Masks) -> bytes:
        """The instance under a mask, as a sound file."""
        raise ValueError("This instance has no sound.\nOnly audio can be played.")

    def recounted(self, count: int) -> Any:
        """The `features` that split the instance in the same way, into about this many."""
        return count

    def resplit(self, choice: Any, part: int | None) -> Any:
        """The `features` for what was chosen on screen, for the whole or for one of its parts."""
        return self.recounted(choice) if whole_number(choice) else choice

    def retyped(self, text: Any, part: int | None) -> Any:
        """The instance for what was typed on screen."""
        return text

    def within(self, part: int, mask: Masks) -> tuple["Modality", Masks]:
        """One of its parts, and that part's share of a mask."""
        return self, mask

    def advice(self, weights: Floats) -> list[str]:
        """Notes on a split that would say more than these weights do."""
        return []

    def choices(self, feature: int) -> Alternatives:
        """The codes that a counterfactual may give a feature."""
        return HIDING

    def allowed(self, ranges: Mapping[Any, Any]) -> dict[int, Masks]:
        """For each feature that these ranges limit, whether it may take each code."""
        if ranges:
            raise ValueError(
                f"ranges limits a table's columns, and this {self.layout.noun} has none.\n"
                f"Use keep to stop {self.noun}s from being hidden."
            )
        return {}

    def limits(self, ranges: Mapping[Any, Any]) -> list[dict[str, Any] | None]:
        """What each control shows of its range, if it has one."""
        return []

    def limited(self, ranges: Mapping[Any, Any], control: int, choice: Any) -> dict[Any, Any]:
        """The ranges once one is chosen on a control, or cleared with None."""
        raise ValueError(f"This instance has no values to limit.\nLock {self.noun}s instead.")

    def oddity(self, change: Sequence[tuple[int, int]]) -> str:
        """What would be unlike the real data if these features took these codes, or nothing."""
        return ""

    def replacement(self, feature: int, code: int) -> Replacement:
        """What one of `choices` puts in the feature's place."""
        return Replacement(None, {}, "", "")

    def effort(self) -> Effort:
        return hiding_effort(len(self.features), costly=self.most_samples < Modality.most_samples)

    def instance(self, codes: Codes) -> Any:
        """The input for one row of codes, in the form that the user gave."""
        return self.batch(codes[None])[0]

    def whole(self) -> Any:
        """The instance with nothing hidden."""
        return self.instance(self.stand_ins(self.mask(()))[0][0])

    def instances(self, codes: Codes) -> Iterable[Any]:
        """`instance` for each row of codes."""
        return self.batch(codes) if self._stacks else map(self.instance, codes)

    @cached_property
    def _stacks(self) -> bool:
        """Whether the items of a batch are in the form that the user gave."""
        own, batch = self.whole(), self.batch(self.stand_ins(self.mask(()))[0])
        if not isinstance(batch, list) and (type(batch), batch.shape[1:]) != (
            type(own),
            getattr(own, "shape", None),
        ):
            return False
        return type(batch[0]) is type(own)

    def batch_around(self, codes: Codes, guests: Mapping[str, Iterable[Any]]) -> Any:
        """A batch in which `guests` take these values."""
        return self.batch(codes)

    def instance_around(self, codes: Codes, guests: Mapping[str, Any]) -> Any:
        return self.instance(codes)

    def guest_values(self, name: str, batch: Any) -> list[Any]:
        """What one of `guests` is in each input of a batch."""
        return []

    def guest_cleaner(self, name: str, clean: Cleaner) -> Cleaner:
        """What cleans one of `guests` in a batch, given what cleans a list of its values."""
        return clean

    def mask(self, hidden: Iterable[Hashable]) -> Masks:
        """The mask that hides the features with these names, or else with these labels."""
        mask = np.ones(len(self.features), dtype=bool)
        for name in [hidden] if isinstance(hidden, str) else hidden:
            if name not in self.features and name in self.labels:
                name = self.features[self.labels.index(str(name))]
            elif whole_number(name) and not self.lasting_names:
                name = f"{self.noun} {name}"
            mask[find(self.noun, name, self.features)] = False
        return mask

    def grounds(self, codes: Codes) -> list[Ground]:
        """The texts and pictures in the input for one row of codes, where things can be found."""
        return []

    def quote(self, codes: Codes) -> str:
        """One input, for an error message."""
        hidden = [self.features[index] for index in np.flatnonzero(codes)]
        return f"the instance with {listing(hidden)} hidden" if hidden else "the instance itself"

    def batch_form(self, codes: Codes) -> str:
        """What a batch looks like, for an error message."""
        batch = self.batch(codes)
        if hasattr(batch, "shape"):
            return f"a batch as {type(batch).__name__} of shape {tuple(batch.shape)}"
        items = f" of {type(batch[0]).__name__}" if isinstance(batch, list) and batch else ""
        return f"a batch as {type(batch).__name__}{items}"


def whole_number(value: Any) -> bool:
    return isinstance(value, int | np.integer) and not isinstance(value, bool)


def split_already(name: str) -> ValueError:
    return ValueError(
        f"{name!r} is split into features, so it has no one value to change.\n"
        "Hide some of them, or explain an instance that has the new value."
    )


def bad_choice(name: str, value: Any, choices: str) -> ValueError:
    return ValueError(f"{name}={listing([value])} does not suit this instance.\nUse {choices}.")
