"""How it works, weights by hand, guessing first, and the large size."""

import pytest
from playwright.sync_api import expect
from screen import bars, button, feature, figure, settled, slider


def opened(notebook, arguments, step):
    card = settled(notebook.show(f"w = Explain({arguments}); w"))
    button(card, "How it works").click()
    button(card, step).click()
    return card


def test_the_panel_s_code_comes_when_it_is_opened_and_serves_every_view(notebook):
    cards = notebook.show("w = Explain(reader, 'good one'); display(w, w)")
    assert notebook.value("w._workings_bundle") is None
    button(cards.first, "How it works").click()
    for card in (cards.first, cards.nth(1), notebook.show("w")):
        expect(card.get_by_role("region", name="How it works")).to_have_css("display", "grid")


@pytest.mark.parametrize(
    "arguments",
    [
        "reader, REVIEW",
        "viewer, PHOTO, family='pairs', num_samples=200",
        "lender, LOANS, family='tree'",
        "listener, TONE, sample_rate=8000, family='rules'",
        "mechanic, None, modality=Parts()",
    ],
)
def test_a_clicked_sample_becomes_the_instance(notebook, arguments):
    card = opened(notebook, arguments, "4. Fit")
    sample = card.get_by_role("group", name="Samples").get_by_role("button").nth(4)
    sample.press("Enter")
    expect(settled(card).locator(".before")).to_be_visible()
    expect(sample).to_have_attribute("aria-pressed", "true")
    point = notebook.value("w._workings['points'][w._workings['examples'][4]['point']]")
    assert figure(card) == pytest.approx(point["output"])
    assert figure(card, "surrogate-output") == pytest.approx(point["expected"])


def test_a_term_of_the_equation_leads_to_its_control(notebook):
    card = opened(notebook, "reader, REVIEW", "3. Proximity")
    term = card.get_by_role("button", name="π, Locality")
    term.click()
    expect(slider(card, "Locality")).to_be_focused()
    notebook.page.keyboard.press("ArrowRight")
    expect(term).to_contain_text("0.26")


def test_weights_by_hand_are_scored_and_change_nothing(notebook):
    card = opened(notebook, "reader, 'good but dull'", "5. Your turn")
    before = notebook.value("w.explanation.weights.tolist()")
    assert figure(card, "own-fit") == pytest.approx(0, abs=1e-9)
    slider(card, "Weight of good").fill("0.4")
    expect(card.get_by_test_id("own-fit")).not_to_have_text("0.00")
    button(card, "Reveal LIME's").click()
    assert 0.3 < figure(card, "own-fit") < figure(card, "lime-fit")
    assert figure(card, "lime-fit") == pytest.approx(notebook.value("w.explanation.fidelity"))
    assert notebook.value("w.explanation.weights.tolist()") == before


def test_the_weights_stay_covered_until_the_class_has_guessed(notebook):
    card = settled(notebook.show("w = Explain(reader, REVIEW, guess=True); w"))
    expect(card.locator("[data-side], .bar, .suggestions, .word[title]")).to_have_count(0)
    expect(feature(card, "good")).to_have_attribute("aria-label", "good")
    feature(card, "good").click()
    feature(card, "film").press("Space")
    button(card, "Reveal").click()
    expect(settled(card)).to_contain_text("You found 1 of the top 2 words.")
    assert bars(card)[0][0] == "good"
    assert notebook.value("[w.guess, w.hidden]") == [False, []]
    button(card, "Guess first").click()
    expect(card.locator("[data-side], [data-picked]")).to_have_count(0)


@pytest.mark.parametrize(
    ("arguments", "picks", "verdicts"),
    [
        ("lambda ts: [('a' in t) + ('b' in t) for t in ts], 'a b c d'", "a", ["found 1 of the"]),
        ("lambda ts: [('a' in t) + ('b' in t) for t in ts], 'a b c d'", "b", ["found 1 of the"]),
        (
            "lambda ts: [len(set(t) & {*'abc'}) + ('d' in t) / 2 for t in ts], 'a b c d e f g h',"
            "num_features=1",
            "abcd",
            ["3 of your 4 picks are in the top 3."],
        ),
        (
            "lambda ts: [sum(map(int, t.split())) for t in ts], '1 2 3 4 5 6'",
            "23456",
            ["3 of your 5 picks are in the top 3."],
        ),
        (
            "{n: lambda ts, n=n: [float(n in t) for t in ts] for n in 'ab'}, 'a b c'",
            "b",
            ["a: You found 0 of the top 1 word.", "b: You found 1 of the top 1 word."],
        ),
    ],
)
def test_a_guess_is_scored_fairly_for_each_model(notebook, arguments, picks, verdicts):
    card = settled(notebook.show(f"Explain({arguments}, guess=True)"))
    for word in picks:
        feature(card, word).click()
    button(card, "Reveal").click()
    expect(card.locator(".verdict b")).to_contain_text(verdicts)


@pytest.mark.parametrize(
    ("arguments", "edits"),
    [
        ("reader, REVIEW", "w.hidden = ['good', 'charming']"),
        ("{'a': lender, 'b': lender}, LOANS", "w.hidden = ['home']; w.values = {'age': 18}"),
    ],
)
def test_earlier_edits_leave_no_trace_in_a_guess_and_come_back_after(notebook, arguments, edits):
    card = settled(notebook.show(f"w = Explain({arguments}, guess=True); w"))
    untouched = card.locator(".panes").inner_text(), card.locator(".figures").all_inner_texts()
    button(card, "Reveal").click()
    notebook.run(edits)
    expect(card.locator(".before").first).to_be_visible()
    button(settled(card), "Guess first").click()
    expect(settled(card).locator(".figures")).to_have_text(untouched[1])
    expect(card.locator("[data-hidden], [data-edited], [data-side], .flip")).to_have_count(0)
    expect(card.locator("header")).not_to_contain_text("hidden")
    assert card.locator(".panes").inner_text() == untouched[0]
    button(card, "Reveal").click()
    expect(card.locator("[data-hidden]").first).to_be_visible()


def test_your_turn_covers_the_weights_and_keeps_those_set_by_hand(notebook):
    card = opened(notebook, "reader, 'good but dull', hidden=['dull']", "5. Your turn")
    leaks = card.locator(".panes :is([data-side], .bar, .suggestions, [title*='for'])")
    expect(leaks).to_have_count(0)
    expect(card.get_by_test_id("surrogate-output")).to_have_count(0)
    slider(card, "Weight of good").fill("0.4")
    button(card, "How it works").click()
    expect(leaks.first).to_be_visible()
    button(settled(card), "How it works").click()
    expect(slider(card, "Weight of good")).to_have_value("0.4")
    expect(leaks).to_have_count(0)
    button(card, "Reveal LIME's").click()
    expect(leaks.first).to_be_visible()


def test_the_large_size_follows_its_trait(notebook):
    card = settled(notebook.show("w = Explain(reader, REVIEW, large=True); w"))
    large = feature(card, "good").bounding_box()["width"]
    button(card, "Large").click()
    expect(button(card, "Large")).to_have_attribute("aria-pressed", "false")
    assert large > 1.2 * feature(settled(card), "good").bounding_box()["width"]
    assert notebook.value("w.large") is False
