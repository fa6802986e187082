"""What holds for each kind of instance."""

import pytest
from playwright.sync_api import expect
from screen import bars, button, feature, figure, settled, slider

CASES = {
    "text": "Explain(reader, REVIEW)",
    "image": "Explain(viewer, PHOTO, features='grid')",
    "table": "Explain(lender, LOANS.iloc[0], LOANS)",
    "signal": "Explain(listener, TONE, sample_rate=8000)",
    "custom": "Explain(mechanic, None, modality=Parts())",
}
DIRECT = {
    "text": "reader([w.current])",
    "image": "viewer(w.current[None])",
    "signal": "listener(w.current[None])",
    "custom": "mechanic(w.current[None])",
}


@pytest.fixture(params=CASES)
def modality(request):
    return request.param


@pytest.fixture
def card(notebook, modality):
    return settled(notebook.show(f"w = {CASES[modality]}; w"))


def leading(notebook):
    return notebook.value("w.explanation.features[abs(w.explanation.weights).argmax()]")


def assert_chart_is_current(notebook, card):
    shown, expected = bars(settled(card)), notebook.value("w.explanation.as_list()")
    assert [label for label, _ in shown] == [label for label, _ in expected]
    assert [w for _, w in shown] == pytest.approx([w for _, w in expected], abs=6e-4)


def test_a_toggle_shows_the_models_own_answer(notebook, card, modality):
    name, before = leading(notebook), figure(card)
    assert before == pytest.approx(notebook.value("w.explanation.prediction"))
    feature(card, name).click()
    expect(feature(settled(card), name)).to_have_attribute("aria-pressed", "true")
    assert notebook.value("w.hidden") == [name]
    direct = (
        f"{DIRECT[modality]}[w.target][0]"
        if modality in DIRECT
        else "w.explainer.what_if(w.hidden)"
    )
    assert figure(card) == pytest.approx(notebook.value(direct))
    assert abs(figure(card) - before) > 0.01
    weight = f"w.explanation.weights[w.explanation.features.index({name!r})]"
    expected = f"w.explanation.local_prediction - {weight}"
    assert figure(card, "surrogate-output") == pytest.approx(notebook.value(expected))
    feature(card, name).click()
    assert figure(settled(card)) == before


def test_each_slider_reruns_and_reset_undoes_them(notebook, card):
    first = bars(card)
    slider(card, "Locality").fill("0.6")
    assert_chart_is_current(notebook, card)
    assert bars(card) != first
    slider(card, "Samples").fill("3")
    slider(card, "Features").fill("2")
    assert_chart_is_current(notebook, card)
    assert notebook.value("[w.num_features, w.kernel_width, w.num_samples]") == [2, 0.6, 200]
    assert len(bars(card)) == 2
    assert notebook.value("w.explanation.num_calls") <= 200
    slider(card, "Min. weight").press("End")
    assert len(bars(settled(card))) < 2
    assert notebook.value("[w.min_weight > 0, len(w.explanation.as_list())]") == [True, 2]
    button(card, "Reset").click()
    assert bars(settled(card)) == first
    assert notebook.value("[w.num_features, w.min_weight, w.num_samples]") == [10, 0, "auto"]
    expect(button(card, "Reset")).to_be_disabled()


def test_python_and_the_screen_stay_in_step(notebook, card):
    name, before = leading(notebook), figure(card)
    other = notebook.value("'no' if w.target == 'yes' else 'yes'")
    card.get_by_label("Class").select_option(label=other)
    assert figure(settled(card)) == pytest.approx(1 - before)
    assert notebook.value("w.target") == other
    notebook.run(
        f"w.target = None; w.kernel_width = 0.5; w.hidden = [{name!r}]; w.num_features = 1"
    )
    expect(slider(card, "Features")).to_have_value("1")
    expect(slider(card, "Locality")).to_have_value("0.5")
    expect(feature(card, name)).to_have_attribute("aria-pressed", "true")
    expect(card.locator(".picker bdi")).not_to_have_text(other)
    assert_chart_is_current(notebook, card)


def test_the_chart_and_the_instance_are_linked(notebook, card):
    name, row = leading(notebook), card.get_by_role("listitem").first
    row.hover()
    expect(feature(card, name)).to_have_css("--lit", "1")
    card.locator("footer").hover()
    expect(row).to_have_css("--lit", "0")
    feature(card, name).hover()
    expect(row).to_have_css("--lit", "1")
    row.click()
    expect(feature(card, name)).to_have_attribute("aria-pressed", "true")
    feature(card, name).click()
    expect(row.get_by_role("checkbox")).to_be_checked()


def test_two_widgets_do_not_disturb_each_other(notebook, card, modality):
    other = settled(notebook.show(f"v = {CASES[modality]}; v"))
    name, before = leading(notebook), (figure(other), bars(other))
    feature(card, name).click()
    slider(card, "Features").fill("1")
    assert len(bars(settled(card))) == 1
    assert (figure(other), bars(other)) == before
    assert notebook.value("[v.hidden, v.num_features]") == [[], 10]


def test_it_fits_600_pixels(notebook, modality):
    source = f"import ipywidgets; ipywidgets.VBox([{CASES[modality]}], layout=dict(width='600px'))"
    card = settled(notebook.show(source))
    assert card.evaluate("card => [card.offsetWidth, card.scrollWidth <= 600]") == [600, True]
