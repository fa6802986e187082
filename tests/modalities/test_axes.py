"""Arrays with named axes, in every order, and the notes on those without."""

import itertools
import json
import re

import numpy as np
import PIL.Image
import pytest

from ipylime import Explainer, explain, explain_many, load
from ipylime.modalities import Options, represent

SIZES = {"time": 6, "depth": 6, "height": 12, "width": 20, "channel": 2}
UPRIGHT = [
    ("height", "width"),
    ("height", "width", "channel"),
    ("depth", "height", "width"),
    ("time", "height", "width", "channel"),
]
ORDERS = [(upright, axes) for upright in UPRIGHT for axes in itertools.permutations(upright)]


def turned(array, own, axes):
    return array.transpose([own.index(name) for name in axes if name in own])


@pytest.mark.parametrize(("upright", "axes"), ORDERS, ids=lambda axes: "".join(a[0] for a in axes))
def test_the_order_of_axes_changes_nothing_but_the_order(upright, axes):
    plain = np.random.default_rng(0).integers(1, 900, [SIZES[name] for name in upright], "i2")
    x, spatial = turned(plain, upright, axes), [name for name in upright if name != "channel"]
    usual, found = (
        represent(one, None, Options(axes=names, features=8, fill=turned(-plain, upright, names)))
        for one, names in ((plain, upright), (x, axes))
    )
    assert np.array_equal(found.segments, turned(usual.segments, spatial, axes))
    assert (found.labels, found.notes) == (usual.labels, ())
    codes = np.random.default_rng(0).random((9, len(found.features))) < 0.5
    hidden = codes[:, found.segments]
    hidden = np.expand_dims(hidden, 1 + axes.index("channel")) if "channel" in axes else hidden
    np.testing.assert_array_equal(found.batch(codes), np.where(hidden, -x, x), strict=True)
    drawn, expected = ({**one.payload(), "axes": 0, "transposed": 0} for one in (found, usual))
    assert drawn == expected
    again = represent(x, None, Options(axes=axes, features=found.segments))
    assert np.array_equal(again.segments, found.segments)


@pytest.mark.parametrize(("axes", "version"), [(UPRIGHT[0], 1), (UPRIGHT[0][::-1], 2)])
def test_an_image_with_its_width_first_is_saved_and_drawn_upright(tmp_path, axes, version):
    def corner(images):
        return (images if version == 1 else images.swapaxes(1, 2))[:, :6, 10:].std(axis=(1, 2))

    plain = np.random.default_rng(0).random((12, 20))
    found = explain(corner, turned(plain, UPRIGHT[0], axes), axes=axes, features=("grid", 4))
    found.save(path := tmp_path / "saved.json")
    assert (load(path), json.loads(path.read_text())["ipylime_format"]) == (found, version)
    picture = found.plot().axes[0].images[0].get_array().astype(int)
    blue = np.argwhere(picture[..., 2] - picture[..., 0] > 20) / picture.shape[:2]
    assert picture.shape[0] < picture.shape[1]
    assert blue[:, 0].max() < 0.55 and blue[:, 1].min() > 0.45  # noqa: PT018


def noise(*shape):
    return np.random.default_rng(0).normal(size=shape)


@pytest.mark.parametrize(
    ("x", "options", "words"),
    [
        (noise(200, 40), {}, "grey image.*axes=\\('time', 'channel'\\)"),
        (noise(1, 8, 90), {}, "grey image.*axes=\\('channel', 'time'\\)"),
        (noise(9, 16, 16), {}, "9 channels.*scan pass axes=\\('depth', 'height', 'width'\\)"),
        (noise(16, 16, 9), {"modality": "image"}, "axes=\\('height', 'width', 'depth'\\)"),
        (noise(3, 16, 4), {}, "4 channels, which is axes=\\('height', 'width', 'channel'\\)"),
        (
            noise(24, 40),
            {"modality": "signal"},
            "40 steps of 24.*pass axes=\\('time', 'channel'\\)",
        ),
        (noise(60, 6), {"sample_rate": 5}, "60 steps of 6.*pass axes=\\('channel', 'time'\\)"),
        ({"photo": noise(9, 16, 16), "caption": "a b"}, {}, "photo.*9 channels"),
    ],
)
def test_a_guess_that_could_be_wrong_has_a_note(x, options, words, recorder):
    notes = explain(recorder(), x, num_samples=4, **options).notes
    assert len([note for note in notes if re.search(words, note)]) == 1


@pytest.mark.parametrize(
    ("x", "options"),
    [
        (noise(16, 20, 3), {}),
        (noise(3, 16, 20), {}),
        (np.eye(28), {}),
        (np.zeros((30, 45), np.uint8), {}),
        (PIL.Image.new("F", (90, 9)), {}),
        (PIL.Image.new("LA", (9, 9)), {}),
        (noise(200, 40), {"modality": "image"}),
        (noise(9, 16, 16), {"axes": ("channel", "height", "width")}),
        (noise(24, 40), {"axes": (" Time", "CHANNEL")}),
        (noise(2, 8000), {"sample_rate": 8000}),
        (noise(30), {"axes": "time"}),
    ],
)
def test_a_plain_case_has_none(x, options):
    modality = options.get("modality")
    assert not represent(
        x, modality, Options(**{k: v for k, v in options.items() if k != "modality"})
    ).notes


NAMES = "'time', 'channel', 'depth', 'height', 'width'"


@pytest.mark.parametrize("call", [Explainer, lambda f, x, **given: explain_many(f, [x], **given)])
@pytest.mark.parametrize(
    ("shape", "options", "message"),
    [
        ((9, 8), {"axes": ["time"]}, f"1 name, but the array has shape \\(9, 8\\).\n.*{NAMES}"),
        ((9, 8), {"axes": UPRIGHT[2]}, f"3 names, but.*\n.*{NAMES}"),
        ((1, 9, 8), {"axes": UPRIGHT[0]}, "batch of one, pass x\\[0\\]"),
        ((9, 8), {"axes": ("time", "channels")}, f"Did you mean 'channel'\\?\n.*{NAMES}"),
        ((9, 8), {"axes": (0, 1)}, f"no axis 0.\n.*{NAMES}"),
        ((9, 8), {"axes": ("time", "Time")}, f"'time' more than once.\n.*{NAMES}"),
        ((9, 8), {"axes": {"time", "channel"}}, f"in order.\n.*{NAMES}"),
        ((9, 8), {"axes": 1}, f"in order.\n.*{NAMES}"),
        ((9,), {"axes": "channel"}, "does not describe.*\nUse .*'time'"),
        ((9, 8), {"axes": ("time", "width")}, "does not describe.*\nUse .*'depth', 'height'"),
        ((5, 5, 9, 8), {"axes": ("time", *UPRIGHT[2])}, "does not describe"),
        ((9, 8), {"axes": UPRIGHT[0], "modality": "signal"}, "one signal.\nUse \\('time',\\)"),
        ((9, 8), {"axes": UPRIGHT[0], "sample_rate": 9}, "sample_rate has no effect"),
        ((5, 9, 8), {"axes": UPRIGHT[2], "sample_rate": 9}, "sample_rate has no effect"),
        ((5, 9, 8), {"modality": "volume"}, "which axis is which.\nPass axes="),
        ((5, 9, 8, 3), {}, "not one image.\n.*axes="),
    ],
)
def test_axes_that_mean_nothing_are_refused_with_the_choices(call, shape, options, message):
    with pytest.raises(ValueError, match=message):
        call(pytest.fail, noise(*shape), **options)


def test_axes_cannot_turn_a_picture_or_apply_to_a_text():
    with pytest.raises(ValueError, match="does not suit a picture"):
        explain(pytest.fail, PIL.Image.new("L", (9, 8)), axes=("width", "height"))
    with pytest.raises(ValueError, match="axes has no effect on this text"):
        explain(pytest.fail, "a b", axes="time")


def summed(inputs):
    return [x["scan"][:, 4:, :3].sum() + 2 * x["leads"][1, :6].sum() for x in inputs]


PARTS = {"note": "no change", "scan": np.ones((4, 8, 6)), "leads": np.ones((3, 12))}
BY_PART = {
    "axes": {"scan": ("height", "depth", "width"), "leads": ("channel", "time")},
    "fill": {"scan": 0, "leads": 0},
    "feature_names": {"leads": ["I", "II", "III"]},
}


@pytest.mark.parametrize(
    ("split", "lead"), [("channels", "leads: II"), (("cells", 2), "leads: II, steps 0–5")]
)
def test_a_volume_and_a_series_are_parts_like_any_other(split, lead, tmp_path):
    options = BY_PART | {"features": {"scan": ("slices", 2), "leads": split, "note": None}}
    explainer = Explainer(summed, PARTS, **options)
    found = explainer.explain()
    weights = {"scan: region 1, slices 4–7": 48, lead: 12}
    assert dict(found.as_list()[:2]) == pytest.approx(weights, rel=0.15)
    assert explainer.what_if(hide=["scan", "leads"]) == 0
    assert found.segments.shape == PARTS["scan"].shape
    assert all(words in found._repr_html_() for words in ("slice 6<", ">III<"))
    assert len(found.plot().axes[0].child_axes) == 2
    found.save(path := tmp_path / "saved.json")
    assert load(path) == found


def test_axes_of_the_wrong_length_name_their_part():
    with pytest.raises(ValueError, match=f"part 'scan'.*2 names.*\n.*{NAMES}"):
        explain(pytest.fail, PARTS, axes={"scan": ("height", "width")})


@pytest.mark.parametrize("heading", ["Channels and dates", "Scans and videos"])
def test_the_manuals_examples_give_what_their_comments_say(heading, request):
    page = (request.config.rootpath / "docs/inputs.md").read_text("utf-8")
    section = page.split(f"# {heading}\n")[1].split("\n## ")[0]
    for code in re.findall(r"```python\n(.*?)```", section, re.DOTALL):
        exec(code, scope := {})
        claim, _, said = code.splitlines()[-1].partition("  # ")
        assert eval(claim, scope) == (eval(said) if said.startswith("'") else True)
        assert all(one.weights.any() for one in scope.values() if hasattr(one, "weights"))
