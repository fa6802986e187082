"""Slow and failing models, dragging, themes and static output."""

import re

import pytest
from playwright.sync_api import expect
from screen import bars, button, feature, figure, settled, slider

SLOW = """
def slow(texts):
    time.sleep(0.004 * len(texts) * dawdle)
    return reader(texts)
dawdle = 1
w = Explain(slow, REVIEW + " One more line, so that there is much to draw.", num_samples=20_000)
w
"""
SLOW_PHOTO = """
def slow(images):
    asked.append(len(images))
    time.sleep(0.06 * len(images) * dawdle)
    return viewer(images)
asked, dawdle = [], 1
w = Explain(slow, data.cat()[40:264, 100:324])
first, dawdle = [sum(asked), len(w._result["weights"])], 5
w
"""
FLAKY = """
def flaky(texts):
    if broken:
        raise KeyError("<i>no such model</i>")
    return reader(texts)
broken = False
w = Explain(flaky, REVIEW)
w
"""


def test_a_slow_model_shows_early_and_can_be_stopped(notebook):
    card = notebook.show(SLOW)
    progress = card.get_by_role("progressbar")
    assert bars(card)[0][0] == "good"
    expect(card).to_contain_text("left")
    expect(progress).not_to_have_attribute("value", progress.get_attribute("value"))
    feature(card, "good").click()
    expect(card).to_contain_text("with 1 word hidden")
    assert figure(card) == pytest.approx(notebook.value("reader([w.current]).yes[0]"))
    expect(progress).to_be_visible()
    button(card, "Stop").click()
    expect(card).to_have_attribute("data-state", "stopped")
    expect(card).to_contain_text("Stopped early")
    notebook.run("dawdle = 0")
    button(card, "Continue").click()
    expect(settled(card)).to_contain_text("20,000 model calls")


def test_an_exception_is_shown_and_the_last_result_kept(notebook):
    card = settled(notebook.show(FLAKY))
    before = bars(card)
    notebook.run("broken = True")
    slider(card, "Samples").fill("7")
    expect(card.get_by_role("alert").last).to_contain_text("KeyError: '<i>no such model</i>'")
    assert [label for label, _ in bars(card)] == [label for label, _ in before]
    notebook.run("broken = False")
    button(card, "Try again").click()
    expect(settled(card).get_by_role("alert")).to_have_count(0)
    # The inputs that failed were sent too.
    assert notebook.value("w.explanation.num_calls") > 5000
    clean = "Explain(reader, w.x, num_samples=5000).explanation.weights"
    assert notebook.value(f"np.allclose(w.explanation.weights, {clean})")


def test_a_drag_reruns_on_the_way_and_the_last_position_wins(notebook):
    card = settled(notebook.show("w = Explain(reader, REVIEW); w"))
    locality, mouse, before = slider(card, "Locality"), notebook.page.mouse, bars(card)
    locality.hover()
    box = locality.bounding_box()
    mouse.down()
    assert bars(settled(card)) != before
    mouse.move(box["x"], box["y"] + 5, steps=30)
    mouse.move(box["x"] + box["width"], box["y"] + 5, steps=30)
    mouse.up()
    expect(settled(card).get_by_label("Locality")).to_have_value("1")
    assert notebook.value("w.kernel_width") == 1


def test_the_number_of_features_is_picked_from_the_curve(notebook):
    card = settled(notebook.show("w = Explain(reader, REVIEW); w"))
    card.get_by_role("img", name="R² is").click(position={"x": 14, "y": 20})
    assert [label for label, _ in bars(settled(card))] == ["good"]
    button(card, "Auto").click()
    assert 3 <= len(bars(settled(card))) <= 4
    assert notebook.value("w.num_features") == "auto"


def test_a_doubtful_result_is_pale_and_says_why(notebook):
    card = settled(notebook.show("Explain(lambda texts: rng.random(len(texts)), REVIEW)"))
    expect(card.get_by_role("status")).to_contain_text("noisy")
    expect(card.locator(".bar").first).to_have_css("opacity", "0.33")
    button(card, "Refine").click()
    expect(settled(card)).to_contain_text("10,000 model calls")


def test_it_follows_the_theme(notebook):
    card = notebook.show("Explain(reader, 'good')")
    notebook.theme("Dark")
    expect(card).to_have_css("background-color", "rgb(22, 25, 30)")
    notebook.theme("Light")
    expect(card).to_have_css("background-color", "rgb(255, 255, 255)")


def test_static_output_keeps_text_as_text(notebook):
    text = "good <i>costs</i> $5 or $6 &amp; \\(x\\)"
    output = notebook.run(f"Explain(reader, {text!r}).explanation")
    expect(output.locator("div[dir=auto]")).to_have_text(text)
    expect(output.locator("mark")).to_have_text("good")


def test_a_slow_photo_shows_early_answers_clicks_stops_early_and_can_be_refined(notebook):
    card = notebook.show(SLOW_PHOTO)
    calls, weights = notebook.value("first")
    assert calls <= 30
    assert weights
    expect(card).to_contain_text(re.compile(r"calls, at most [\d.]+ (s|min) left"))
    assert bars(card)
    assert figure(card) == pytest.approx(notebook.value("viewer(w.x[None]).max(axis=1)[0]"))
    card.locator("[data-feature]").first.press("Space")
    expect(card).to_contain_text("with 1 region hidden")
    expect(card.get_by_test_id("model-output")).not_to_have_text("?")
    assert figure(card) == pytest.approx(notebook.value("viewer(w.current[None])[w.target][0]"))
    expect(card.get_by_role("progressbar", name="Sampling")).to_be_visible()
    notebook.run("dawdle = 0")
    expect(settled(card)).to_contain_text("once the picture was clear")
    calls = notebook.value("w.explanation.num_calls")
    button(card, "Refine").click()
    expect(card).not_to_contain_text("once the picture was clear")
    settled(card)
    assert notebook.value("w.explanation.num_calls") > 1.9 * calls


def test_a_slider_goes_back_each_time_that_its_move_is_refused(notebook):
    card = settled(notebook.show("w = Explain(reader, REVIEW); w"))
    notebook.run("def refuse(*_): raise ValueError('Not now.')\nw._screen.assign = refuse")
    for _ in range(2):
        slider(card, "Locality").fill("0.5")
        expect(settled(card).get_by_role("alert")).to_have_text("Not now.")
        expect(slider(card, "Locality")).to_have_value("0.25")
