import numpy as np
from dataset.explore_cases import viewer, watermarked

from ipylime import Explore, explain, load, pick


def test_explore_surfaces_a_planted_watermark():
    model = viewer(*watermarked(200, seed=1)[:2])
    images, labels, planted = watermarked(30)
    widget = Explore(model, images, labels, class_names=["a", "b"], features=16, num_samples=150)
    leader = widget.summary("b")[0]
    widget.ignored = [leader.name]
    regions, on_the_mark = widget.marks.regions[leader.name], 0
    for index, names in regions.items():
        found = widget.explanations[index]
        inside = np.isin(found.segments, [found.features.index(name) for name in names])
        on_the_mark += (inside & planted[index]).sum() > 0.3 * planted[1].sum()
    assert on_the_mark >= 0.8 * labels.sum()
    assert on_the_mark >= 0.8 * len(regions)
    assert len(widget.dependent) >= 0.5 * labels.sum()


def test_pick_tells_images_apart_by_look_and_not_by_place(tmp_path):
    grid = np.kron(np.arange(4).reshape(2, 2), np.ones((24, 24), dtype=int))
    found = []
    for place, colour in enumerate([(220, 0, 0), (210, 10, 5), (215, 0, 10), (0, 0, 220)]):
        image = np.where((grid == place)[..., None], colour, 0).astype(np.uint8)
        result = explain(lambda b: b.mean(axis=(1, 2, 3)), image, features=grid, fill=0)
        result.save(tmp_path / "saved.json")
        found.append(load(tmp_path / "saved.json"))
    assert pick(found, 2) == [0, 3]


def test_pick_tells_signals_apart_by_look_and_not_by_time():
    shapes = {"burst": np.sin(np.arange(100) * 2.0), "plateau": np.ones(100)}
    found = []
    for window, shape in [(0, "burst"), (3, "burst"), (1, "burst"), (1, "plateau")]:
        signal = np.zeros(400)
        signal[100 * window : 100 * window + 100] = shapes[shape]
        found.append(explain(lambda b: (b**2).sum(1), signal, sample_rate=50, features=4, fill=0))
    assert pick(found, 2) == [0, 3]
