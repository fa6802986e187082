"""What an ONNX graph says about its label output. A session says nothing, so this needs `onnx`."""

from collections.abc import Hashable, Iterator
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NamedTuple

_PASSING = ("Cast", "Identity", "ZipMap")


class Labelling(NamedTuple):
    labels: list[Hashable] | None = None
    pairs: bool = False
    """Whether the scores belong to pairs of classes."""


def labelling(session: Any, label: str, scores: str) -> Labelling:
    """`label` and `scores` name two outputs of the session."""
    source = session._model_bytes or session._model_path
    if not find_spec("onnx") or str(session._model_path).endswith(".ort"):
        return Labelling()
    onnx = import_module("onnx")
    if isinstance(source, bytes):
        graph = onnx.load_model_from_string(source).graph
    else:
        graph = onnx.load(source, load_external_data=False).graph
    makers = {name: node for node in graph.node for name in node.output}
    constants = {one.name: one for one in graph.initializer}

    def upstream(name: str) -> Iterator[Any]:
        while node := makers.get(name):
            yield node
            name = node.input[0] if node.input else ""

    for node in upstream(label):
        own = {one.name: onnx.helper.get_attribute_value(one) for one in node.attribute}
        listed = next((own[name] for name in own if name.startswith("classlabels_")), None)
        if node.op_type == "ArrayFeatureExtractor" and node.input[0] in constants:
            listed = onnx.numpy_helper.to_array(constants[node.input[0]]).tolist()
        if listed:
            labels = [one.decode() if isinstance(one, bytes) else one for one in listed]
            maker = next(one for one in upstream(scores) if one.op_type not in _PASSING)
            votes = maker.op_type == "SVMClassifier" and not own.get("prob_a")
            return Labelling(labels, votes and len(labels) > 2)
    return Labelling()
