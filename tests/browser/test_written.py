"""Choosing a stretch of an answer, and watching the answer change."""

from pathlib import Path

import pytest
from playwright.sync_api import expect
from screen import bars, button, feature, figure, settled

SETUP = f"""
import sys
sys.path.append({str(Path(__file__).parents[1])!r})
from writing.reporter import NOTES, Reporter
model = Reporter()
w = Explain(model, NOTES, features="sentences"); w
"""
FAIR, BUILT = "The fair opened in May.", "Ada built the tower."


def word(card, text):
    return card.get_by_test_id("answer").get_by_text(text, exact=True)


def test_a_stretch_is_chosen_by_click_drag_or_keys(notebook):
    card = settled(notebook.show(SETUP))
    answer, chosen = card.get_by_test_id("answer"), card.locator(".written mark")
    expect(answer).to_have_text("😀 <b>Ada</b> in May")
    expect(card.locator(".suggestions")).to_have_attribute("data-search", "found")
    calls = notebook.value("model.calls")
    word(card, "May").click()
    assert bars(settled(card)) == [(FAIR, 2)]
    expect(card).to_contain_text("probability 90%")
    word(card, "in").drag_to(word(card, "Ada"))
    expect(chosen).to_have_text("Ada</b> in")
    assert bars(settled(card)) == [(BUILT, 4)]
    answer.press("ArrowRight")
    expect(chosen).to_have_text("May")
    answer.press("Shift+ArrowLeft")
    expect(chosen).to_have_text("in May")
    settled(card)
    assert notebook.value("[w.target, model.calls]") == ["in May", calls]
    button(card, "Whole answer").click()
    assert bars(settled(card)) == [(BUILT, 4), (FAIR, 2)]


def test_hiding_shows_the_new_answer_and_a_sentence_opens(notebook):
    card = settled(notebook.show(SETUP))
    expect(card.locator(".suggestions")).to_contain_text("Writes “😀 someone in May” without Ada")
    feature(card, FAIR).click()
    reply = card.get_by_test_id("reply")
    expect(reply.locator("del")).to_have_text("May")
    expect(reply.locator("ins")).to_have_text("June")
    assert figure(settled(card)) == pytest.approx(-2.4)
    expect(card).to_contain_text("probability 9.1%")
    expect(reply.locator("b")).to_have_count(0)
    button(card, "Look closer at sentence 1").click()
    expect(feature(card, "Ada")).to_be_visible()
    assert bars(settled(card)) == [("Ada", 4), (FAIR, 2)]
    button(card, "Join up sentence 1").click()
    expect(feature(card, BUILT)).to_be_visible()
