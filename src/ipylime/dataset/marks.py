"""What a user says about features."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass

from ..readable import find
from .dataset_run import DatasetRun


@dataclass(frozen=True)
class Marks:
    """The feedback given in `Explore`, as a fit function receives it.

    Attributes
    ----------
    ignored
        The words (in lower case), columns or concepts that should not matter.
    expected
        The class that each word, column, condition or concept should count for.
    regions
        For each marked concept, the names of its regions or windows, by position in `X`.
    """

    ignored: tuple[str, ...]
    expected: Mapping[str, Hashable]
    regions: Mapping[str, Mapping[int, tuple[str, ...]]]


def feature_noun(run: DatasetRun) -> str:
    assert run.sample
    own = run.sample.modality.noun
    # Where features are of several kinds, only some of them form concepts.
    return "concept" if run.instances.dataset.has_concepts and own != "feature" else own


def feature_name(run: DatasetRun, name: Hashable) -> str:
    """A word, column or concept in its usual spelling."""
    assert run.sample
    if name in (known := run.matcher.known):
        return known[str(name)].name
    if (own := run.instances.dataset.markable(run.sample.modality, name)) is not None:
        return own
    names = list(dict.fromkeys(common.name for common in known.values()))
    return names[find(feature_noun(run), name, names)]


def class_name(run: DatasetRun, target: Hashable) -> str:
    """The name under which a class is shown."""
    assert run.sample
    model, names = run.sample.model, list(run.classes)
    if model.knows(target):
        return model.names[model.find(target)]
    return names[find("class", target, list(run.classes.values()))]


def expectation(run: DatasetRun, name: str, target: Hashable) -> tuple[str, Hashable]:
    """A feature and the class that it should count for. A column may come with a condition."""
    key = name if name in run.matcher.known else feature_name(run, name)
    return key, run.classes[class_name(run, target)]


def collect(run: DatasetRun, ignored: Iterable[str], expected: Mapping[str, Hashable]) -> Marks:
    ignored, regions = tuple(ignored), {}
    if run.instances.dataset.has_concepts:
        regions = {
            name: {
                index: tuple(one.explanation.features[i] for i in one.members[name])
                for index, one in sorted(run.records.items())
                if name in one.members
            }
            for name in (*ignored, *expected)
        }
    return Marks(ignored, dict(expected), regions)
