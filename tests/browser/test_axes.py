"""Scans, videos and series with channels, alone and as parts."""

import pytest
from playwright.sync_api import expect
from screen import bars, button, feature, figure, settled, slider

SETUP = """
SCAN = np.ones((12, 16, 16))
ATLAS = np.zeros(SCAN.shape, int)
ATLAS[8:11, :8, 8:], ATLAS[1:4, 8:, :8] = 1, 2
AXES = "depth", "height", "width"
def radiologist(scans):
    return 3 * scans[:, 9, 2, 12] - scans[:, 2, 12, 2]
PUMP = pd.DataFrame(
    np.arange(24.0).reshape(8, 3), pd.date_range("2024-03-01", periods=8), ["flow", "heat", "rpm"]
)
def engineer(frames):
    return np.array([frame.heat[4:].sum() for frame in frames])
"""


@pytest.fixture(scope="module", autouse=True)
def _cases(_lab):
    _lab.run(SETUP)


def test_the_slider_goes_through_the_slices_and_back_to_the_weightiest(notebook):
    source = "w = Explain(radiologist, SCAN, axes=AXES, features=ATLAS, fill=0); w"
    card = settled(notebook.show(source))
    slices, regions = slider(card, "Slice"), card.locator(".picture [data-feature]")
    assert bars(card)[:2] == [("region 1, slices 8–10", 3), ("region 2, slices 1–3", -1)]
    expect(slices).to_have_value("9")
    whole, corner = (one.bounding_box() for one in (regions.first, feature(card, "region 1")))
    assert corner["x"] - whole["x"] == pytest.approx(whole["width"] / 2, abs=3)
    assert corner["height"] == pytest.approx(whole["height"] / 2, abs=3)
    slices.fill("6")
    expect(regions).to_have_count(1)
    slices.fill("1")
    feature(card, "region 2").click()
    assert (figure(settled(card)), notebook.value("w.hidden")) == (3, ["region 2"])
    slices.press("ArrowRight")
    expect(feature(card, "region 2")).to_have_attribute("aria-pressed", "true")
    button(card, "Weightiest").click()
    expect(slices).to_have_value("9")


def test_a_video_counts_seconds_and_a_guess_gives_nothing_away(notebook):
    axes = "axes=('time', 'height', 'width'), sample_rate=4"
    card = settled(notebook.show(f"Explain(radiologist, SCAN, {axes}, features=ATLAS, fill=0)"))
    expect(slider(card, "Frame")).to_have_attribute("aria-valuetext", "9 · 2.3 s")
    button(card, "Guess first").click()
    expect(slider(card, "Frame")).to_have_value("6")
    expect(button(card, "Weightiest")).to_have_count(0)


def test_a_series_shows_names_and_dates_and_can_be_split_three_ways(notebook):
    source = "w = Explain(engineer, PUMP, axes=('time', 'channel'), features=2, fill=0); w"
    card = settled(notebook.show(source))
    expect(card.locator(".lanes li")).to_have_text(["flow", "heat", "rpm"])
    expect(card.locator(".lanes .axis span")).to_have_text(["2024-03-01", "2024-03-08"])
    assert bars(card)[0][0] == "2024-03-05 – 2024-03-08"
    button(card, "Channels").click()
    feature(settled(card), "heat").click()
    assert (figure(settled(card)), bars(card)[0]) == (0, ("heat", 70))
    button(card, "Both").click()
    slider(settled(card), "Windows").fill("2")
    assert bars(settled(card))[0][0] == "heat, 2024-03-05 – 2024-03-08"
    expect(card.locator(".waveform [data-feature]")).to_have_count(6)


def test_as_parts_each_keeps_its_own_controls(notebook):
    card = notebook.show("""
def both(xs):
    return radiologist(np.stack([x["scan"] for x in xs])) + engineer([x["pump"] for x in xs])
w = Explain(
    both, {"pump": PUMP, "scan": SCAN}, axes={"scan": AXES}, fill=0,
    features={"scan": ATLAS, "pump": "channels"},
)
w""")
    scan, pump = (settled(card).get_by_role("region", name=name) for name in ("scan", "pump"))
    expect(slider(scan, "Slice")).to_have_value("9")
    feature(scan, "region 1").click()
    feature(pump, "heat").click()
    assert figure(settled(card)) == -1
    assert sorted(notebook.value("w.hidden")) == ["pump: heat", "scan: region 1"]
    card.locator("footer").hover()
    card.get_by_role("listitem").filter(has_text="scan: region 1").hover()
    expect(feature(scan, "region 1")).to_have_css("--lit", "1")
    expect(feature(pump, "heat")).to_have_css("--lit", "0")
    button(pump, "Both").click()
    slider(settled(card), "Windows").fill("2")
    assert bars(settled(card))[0][0] == "pump: heat, 2024-03-05 – 2024-03-08"
    slider(scan, "Regions").fill("8")
    settled(card)
    assert notebook.value("w.features") == {"pump": ["cells", 2], "scan": 8}
