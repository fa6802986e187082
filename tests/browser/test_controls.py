"""Typing into a row's boxes, and dragging over an instance."""

import pytest
from playwright.sync_api import expect
from screen import feature, settled, slider

PLACES = """
SIZES = ["small", "medium", "large"]
PLACES = pd.DataFrame({
    "day": pd.date_range("2018-06-20", periods=200),
    "moment": pd.date_range("2018-06-20 08:30", periods=200, freq="97min"),
    "share": np.linspace(0, 1, 200),
    "price": np.linspace(500, 90_000, 200),
    "latitude": np.linspace(40.7312, 40.9, 200),
    "size": pd.Categorical(np.resize(SIZES[::-1], 200), SIZES, ordered=True),
})
w = Explain(lambda rows: rows.share + rows.latitude, PLACES[:1], PLACES); w
"""


@pytest.fixture
def card(notebook):
    return settled(notebook.show(PLACES))


def box(card, column):
    return card.get_by_label(f"Type a value for {column}")


def enter(card, column, text):
    box(card, column).fill(text)
    box(card, column).press("Enter")
    settled(card)


def test_a_typed_value_is_the_one_that_was_meant(notebook, card):
    for column, text, meant in [
        ("day", "20200331", "2020-03-31 00:00:00"),
        ("share", "0,125", "0.125"),
        ("share", "1,5", "1.5"),
        ("price", "12,500", "12500.0"),
        ("price", "1,250,000.5", "1250000.5"),
    ]:
        enter(card, column, text)
        assert notebook.value(f"str(w.current[{column!r}].iloc[0])") == meant


def test_a_value_that_could_mean_two_things_is_refused(notebook, card):
    for column, text in [("day", "2020"), ("share", "1,125")]:
        enter(card, column, text)
        expect(card).to_contain_text(f"'{text}' does not suit the column '{column}'")
        assert notebook.value("w.values") == {}


def test_a_box_shows_all_that_tells_its_value_apart(card):
    expect(box(card, "latitude")).to_have_value("40.7312")
    for column, text in [
        ("latitude", "40.733"),
        ("latitude", "40.73120001"),
        ("day", "2018-08-28"),
        ("moment", "2018-08-28 20:48"),
    ]:
        enter(card, column, text)
        expect(box(card, column)).to_have_value(text)
        assert box(card, column).evaluate("box => box.scrollWidth <= box.clientWidth")


def test_an_ordered_category_keeps_its_order(card):
    menu = card.get_by_role("combobox", name="size")
    expect(menu.locator("option")).to_have_text(["small", "medium", "large"])


def test_a_grid_stays_a_grid(notebook):
    card = settled(notebook.show("w = Explain(viewer, PHOTO, features='grid'); w"))
    for count in (24, 6):
        slider(card, "Regions").fill(str(count))
        expect(settled(card).locator(".region")).to_have_count(count)
    sizes = notebook.value("np.bincount(w.explanation.segments.ravel()).tolist()")
    assert sizes == [2550, 2500, 2500] * 2


@pytest.mark.parametrize(("windows", "last"), [(20, 15), (300, 250), (20, None)])
def test_a_quick_drag_hides_the_whole_stretch(notebook, windows, last):
    source = (
        f"w = Explain(listener, TONE, sample_rate=8000, features={windows}, num_samples=400); w"
    )
    card, mouse = settled(notebook.show(source)), notebook.page.mouse
    feature(card, "window 2").hover()
    mouse.down()
    end = feature(card, f"window {last or windows - 1}").bounding_box()
    # Without a last window, the pointer leaves the waveform before it is first reported.
    mouse.move(end["x"] + end["width"] * (0.5 if last else 3), end["y"] + end["height"] / 2)
    mouse.up()
    settled(card)
    stretch = range(2, (last or windows - 1) + 1)
    assert sorted(notebook.value("w.hidden")) == sorted(f"window {index}" for index in stretch)


def test_the_headings_of_the_rules_stand_apart(notebook):
    card = settled(notebook.show("Explain(reader, REVIEW, family='rules')"))
    ends = card.locator(".rules .caption > :not(:first-child)").evaluate_all("""spans =>
        spans.map(span => {
            const letters = new Range();
            letters.selectNodeContents(span);
            const { left, right } = letters.getBoundingClientRect();
            return [left, right];
        })""")
    assert min(ends[place + 1][0] - ends[place][1] for place in (0, 1)) >= 8
