"""Images as regions."""

import json
import tracemalloc

import numpy as np
import PIL.Image
import pytest
import skimage.data

from ipylime import Explainer, explain
from ipylime.modalities import Options, represent
from ipylime.pictures import from_url

CAT = skimage.data.chelsea()[::6, ::6].copy()
ARRAYS = {
    "grey": CAT[..., 0],
    "one channel": CAT[..., :1],
    "RGBA": np.dstack([CAT, CAT[..., 0]]),
    "channels first": CAT.transpose(2, 0, 1),
    "16-bit": CAT * np.uint16(257),
    "big-endian": (CAT / 255).astype(">f4"),
    "half floats": CAT.astype(np.float16),
    "int64": CAT.astype(np.int64),
    "boolean": CAT[..., 0] > 140,
    "reversed view": CAT[::-1, ::2, ::-1],
    "Fortran order": np.asfortranarray(CAT),
    "seven bands": np.dstack([CAT, CAT, CAT[..., 0]]),
    "one pixel": CAT[:1, :1],
    "one row": np.tile(CAT[:1], (1, 30, 1)),
    "one column": np.tile(CAT[:, :1, 0], (30, 1)),
    "flat": np.zeros((9, 9)),
}


def all_hidden(x, **options):
    image = represent(x, None, Options(**options))
    return image.instance(np.ones(len(image.features), bool))


@pytest.mark.parametrize("name", ARRAYS)
def test_the_model_gets_the_layout_and_dtype_given(name, recorder):
    x, model = ARRAYS[name], recorder()
    result = explain(model, x, num_samples=12)
    assert {(batch.shape[1:], batch.dtype) for batch in model.batches} == {(x.shape, x.dtype)}
    np.testing.assert_array_equal(model.inputs[0], x)
    assert np.unique(result.segments).tolist() == list(range(len(result.features)))
    image = represent(x, None, Options(fill="blur"))
    payload = [image.payload()]
    assert repr(json.loads(json.dumps(payload, allow_nan=False))) == repr(payload)


@pytest.mark.parametrize(
    "mode",
    ["1", "L", "LA", "P", "PA", "RGB", "RGBA", "CMYK", "YCbCr", "HSV", "I", "F", "I;16", "I;16B"],
)
@pytest.mark.parametrize("fill", [None, "white"])
def test_a_pil_image_keeps_its_mode(mode, fill, recorder):
    x, model = PIL.Image.fromarray(CAT), recorder()
    if mode.startswith("I;"):
        x = PIL.Image.fromarray(
            (CAT[..., 0] * np.uint16(257)).astype(">u2" if "B" in mode else "<u2")
        )
    x = x.convert("P").convert(mode) if mode == "PA" else x.convert(mode)
    explainer = Explainer(model, x, features=6, fill=fill)
    explainer.what_if(hide=represent(x, None, Options(features=6)).features)
    whole, hidden = model.inputs[0], model.inputs[-1]
    assert whole == x
    assert (hidden.mode, hidden.size, hidden.getpalette()) == (mode, x.size, x.getpalette())
    assert len(np.unique(np.asarray(hidden).reshape(x.width * x.height, -1), axis=0)) == 1
    shown = np.asarray(from_url(represent(x, None, Options()).view.picture).convert("L"))
    assert mode == "1" or np.corrcoef(shown.ravel(), CAT.mean(axis=2).ravel())[0, 1] > 0.7


@pytest.mark.parametrize("dtype", ["float32", "bfloat16", "uint8"])
@pytest.mark.parametrize("batched", [False, True])
def test_a_tensor_stays_a_tensor(dtype, batched, recorder):
    torch = pytest.importorskip("torch")
    one, model = torch.tensor(CAT).permute(2, 0, 1).to(getattr(torch, dtype)), recorder()
    x = (one[None] if batched else one).clone().requires_grad_(dtype != "uint8")
    explain(model, x, num_samples=12)
    assert torch.equal(model.inputs[0], one)
    assert (all_hidden(x).shape, all_hidden(x).dtype) == (x.shape, x.dtype)


@pytest.mark.parametrize("as_given", [str, lambda path: path, PIL.Image.open])
def test_a_photo_is_turned_upright(tmp_path, as_given, recorder):
    exif, model, path = PIL.Image.Exif(), recorder(), tmp_path / "cat.PNG"
    exif[0x0112] = 6
    PIL.Image.fromarray(np.rot90(CAT)).save(path, exif=exif)
    result = explain(model, as_given(path), num_samples=12)
    assert isinstance(model.inputs[0], PIL.Image.Image)
    np.testing.assert_array_equal(model.inputs[0], CAT)
    assert result.segments.shape == CAT.shape[:2]


@pytest.mark.parametrize(("mode", "clear"), [("P", 0), ("L", 0), ("1", 0), ("RGB", (0, 0, 0))])
def test_transparency_reaches_the_model(mode, clear, tmp_path, recorder):
    pixels, path = CAT.clip(150), tmp_path / "cat.png"
    pixels[:20] = 0
    PIL.Image.fromarray(pixels).convert(mode).save(path, transparency=clear)
    own = np.asarray(PIL.Image.open(path).convert("RGBA"))
    assert not own[:20, :, 3].any()
    for x, arrives in ((path, "RGBA"), (PIL.Image.open(path), mode)):
        model = recorder()
        explain(model, x, num_samples=12)
        assert model.inputs[0].mode == arrives
        np.testing.assert_array_equal(model.inputs[0].convert("RGBA"), own)


def test_a_photo_with_transparency_is_sent_as_lightly_as_one_without():
    photo = skimage.data.chelsea()
    alpha = np.full(photo.shape[:2], 255, np.uint8)
    alpha[:96] = 0
    clear, solid = (represent(x, None, Options()) for x in (np.dstack([photo, alpha]), photo))
    assert len(json.dumps(clear.payload())) < 1.5 * len(json.dumps(solid.payload()))
    shown = np.asarray(from_url(clear.view.picture)).astype(int)
    assert np.abs(shown[96:] - photo[96:]).mean() < 4
    assert np.ptp(shown[:80], axis=2).max() < 4
    assert shown[5, 5, 0] - shown[5, 15, 0] == pytest.approx(30, abs=5)


def test_a_file_that_pillow_refuses_gets_our_limit(tmp_path, recorder):
    PIL.Image.new("1", (20_000, 10_000)).save(tmp_path / "vast.png")
    with pytest.raises(ValueError, match=r"80,000,000 pixels.* 200,000,000.\nResize"):
        explain(recorder(), tmp_path / "vast.png")


def test_a_large_photo_takes_bounded_memory():
    x = PIL.Image.fromarray(CAT).resize((4000, 3000), PIL.Image.Resampling.NEAREST)
    tracemalloc.start()
    try:
        Explainer(lambda images: [0.5] * len(images), x).what_if(hide=["region 3"])
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 400e6


@pytest.mark.parametrize("side", [8, 20])
def test_the_bright_square_of_a_tiny_image_leads(side):
    x, square = np.zeros((side, side)), slice(side // 4, side // 2)
    x[square, square] = 1
    result = explain(lambda images: images[:, square, square].mean(axis=(1, 2)), x)
    assert len(result.features) >= 4
    assert x[result.segments == result.weights.argmax()].mean() > 0.5


@pytest.mark.parametrize("x", [CAT / 255, CAT / 63.75 - 2, CAT * 1.0, CAT * np.uint16(257)])
def test_the_scale_of_the_numbers_changes_neither_regions_nor_picture(x):
    scaled, plain = (represent(one, None, Options()) for one in (x, CAT))
    np.testing.assert_array_equal(scaled.segments, plain.segments)
    assert np.corrcoef(np.ravel(from_url(scaled.view.picture)), CAT.ravel())[0, 1] > 0.99


@pytest.mark.parametrize("labels", [[1, 2, 3], [-1, 70_000, 5], [0.0, 2.0, 9.0]])
def test_every_region_of_a_label_map_can_be_hidden(labels, recorder):
    x, model = np.ones((4, 6)), recorder()
    explainer = Explainer(model, x, features=np.tile(labels, (4, 2)), fill=0)
    for index, label in enumerate(sorted(labels)):
        explainer.what_if(hide=[f"region {index}"])
        np.testing.assert_array_equal(model.inputs[-1], np.tile(labels, (4, 2)) != label)


@pytest.mark.parametrize("choice", [12, "slic", "quickshift", "felzenszwalb", "Grid"])
def test_each_way_to_cut_covers_the_image(choice):
    image = represent(CAT, None, Options(features=choice))
    assert 4 <= len(image.features) <= 120
    assert all(region["path"] for region in image.payload()["regions"])
    assert len(represent(ARRAYS["one row"], None, Options(features=choice)).features) >= 1


@pytest.mark.parametrize(
    ("x", "fill", "expected"),
    [
        (CAT, None, CAT.mean(axis=(0, 1)).round()),
        (CAT, "red", [255, 0, 0]),
        (CAT, (1, 2, 3), [1, 2, 3]),
        (CAT, 300, 255),
        (CAT, CAT[::-1], CAT[::-1]),
        (CAT / 255, "#ffffff", 1),
        (CAT.clip(30) * 1.0, "black", 0),
        (CAT.astype(np.int32), np.uint8(7), 7),
        (np.zeros((9, 9), np.uint8), "white", 255),
        (ARRAYS["channels first"], "blue", np.reshape([0, 0, 255], (3, 1, 1))),
    ],
)
def test_fills(x, fill, expected):
    np.testing.assert_array_equal(all_hidden(x, fill=fill), np.broadcast_to(expected, x.shape))


def test_the_region_and_blur_fills_keep_the_colours_and_lose_the_detail():
    labels = np.indices(CAT.shape[:2])[0] // 25
    flat, blurred = all_hidden(CAT, features=labels, fill="region"), all_hidden(CAT, fill="blur")
    assert (flat[:25] == CAT[:25].mean(axis=(0, 1)).round()).all()
    assert blurred.mean() == pytest.approx(CAT.mean(), abs=1)
    assert np.diff(blurred * 1.0, axis=0).std() < np.diff(CAT * 1.0, axis=0).std() / 3


@pytest.mark.parametrize("data", [np.zeros((5, 8, 8)), np.zeros((5, 64))])
def test_training_images_do_not_make_an_image_a_table(data, recorder):
    result = explain(recorder(), np.eye(8), data, num_samples=12)
    assert result.segments.shape == (8, 8)
    assert "data is not used" in result.notes[-1]


@pytest.mark.parametrize(
    ("x", "options", "message"),
    [
        (np.zeros((2, 8, 8, 3)), {}, "not one image"),
        (np.zeros((0, 8)), {}, r"shape \(0, 8\)"),
        (np.full((8, 8), np.nan), {}, "NaN"),
        (CAT, {"features": np.eye(3)}, "label map has shape"),
        (CAT, {"features": 0}, "features=0"),
        (CAT, {"fill": "reddish"}, "fill='reddish'"),
        (CAT, {"fill": (1, 2)}, r"fill=\(1, 2\)"),
    ],
)
def test_errors_name_the_cause_and_then_the_next_step(x, options, message, recorder):
    with pytest.raises(ValueError, match=f"{message}.*\n.+"):
        explain(recorder(), x, **options)


def test_a_grid_stays_a_grid_when_its_count_changes():
    photo = np.random.default_rng(0).integers(0, 60, (60, 90, 3), dtype=np.uint8)
    photo[20:45, 25:70] += 150
    grid = represent(photo, None, Options(features="grid"))
    for count in (6, 24):
        grid = represent(photo, None, Options(features=grid.recounted(count)))
        assert np.bincount(grid.segments.ravel()).tolist() == [60 * 90 // count] * count
    assert represent(photo, None, Options()).recounted(6) == 6


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 0, 1), (1, 0, 2)])
def test_a_large_image_is_hidden_exactly(order):
    rng = np.random.default_rng(0)
    x = rng.random((400, 600, 3), np.float32).transpose(order)
    axes = tuple(("height", "width", "channel")[axis] for axis in order)
    image = represent(x, None, Options(features=("grid", 6), fill=0, axes=axes))
    codes = rng.random((5, 6)) < 0.5
    hidden = np.expand_dims(codes[:, image.segments], 1 + axes.index("channel"))
    np.testing.assert_array_equal(image.batch(codes), np.where(hidden, 0, x))
