"""Each family on screen, and the menu and the nudge that lead to them."""

import pytest
from playwright.sync_api import expect
from screen import button, feature, figure, settled, slider

MODELS = """
def negator(texts):
    return [0.5 + ("bad" in text) * (0.3 if "not" in text else -0.4) for text in texts]

def joint(first, second):
    return two_sided(4 * np.asarray(first, float) * np.asarray(second, float) - 2)
"""
NEGATION = "w = Explain(negator, 'This is not bad.'{}); w"
JOINT = {
    "text": "lambda ts: joint(*([word in t for t in ts] for word in ('good', 'end'))), REVIEW",
    "image": "lambda b: joint(*((b == PHOTO)[:, k, k].all(axis=1) for k in (2, -2))), PHOTO,"
    " features='grid'",
    "table": "lambda r: joint(r.home == LOANS.home[0], r.arrears == LOANS.arrears[0]),"
    " LOANS.iloc[0], LOANS",
    "signal": "lambda b: joint(*(b[:, k] == TONE[k] for k in (700, 3100))), TONE, sample_rate=8000",
    "custom": "lambda parts: joint(parts[:, 0], parts[:, 2]), None, modality=Parts()",
}


@pytest.fixture(autouse=True)
def _models(notebook):
    notebook.run(MODELS)


def negation(notebook, family):
    return settled(notebook.show(NEGATION.format(f", family={family!r}")))


def test_the_header_points_to_a_better_family_and_the_menu_lists_every_fit(notebook):
    card = settled(notebook.show(NEGATION.format("")))
    menu, calls = card.get_by_label("Family"), notebook.value("w.explanation.num_calls")
    expect(menu.get_by_role("option").nth(2)).to_have_text("Tree · R² 1.00")
    fit = notebook.value("w.explanation.fidelity")
    expect(menu.get_by_role("option").first).to_have_text(f"Weights · R² {fit:.2f}")
    button(card, "pairs fit better").press("Enter")
    expect(settled(card).locator("header")).to_contain_text(f"{calls} model calls")
    assert notebook.value("w.family") == "pairs"
    expect(menu).to_be_focused()
    menu.press("ArrowDown")
    expect(card.get_by_role("group", name="Tree")).to_be_visible()
    menu.select_option("auto")
    expect(card.locator(".family")).to_contain_text("Best: pairs")
    notebook.run("w.family = 'rules'")
    expect(menu).to_have_value("rules")
    button(card, "Reset").click()
    expect(settled(card).get_by_label("Family")).to_have_value("linear")


def test_a_good_fit_gets_no_nudge(notebook):
    card = settled(notebook.show("Explain(lambda ts: [len(t) / 7 for t in ts], 'a few words')"))
    expect(card.get_by_label("Family")).to_contain_text("R² 1.00")
    expect(card.locator(".nudge")).to_have_count(0)


def test_the_bars_of_pairs_add_up_to_what_is_expected(notebook):
    card = negation(notebook, "pairs")
    pair = card.get_by_role("checkbox", name="not together with bad: +0.700")
    expect(card.locator(".sum")).to_have_text("start 0.500, kept bars +0.300, total 0.800")
    pair.hover()
    expect(feature(card, "not")).to_have_css("--lit", "1")
    feature(card, "not").click()
    expect(card.locator(".sum")).to_have_text("start 0.500, kept bars −0.400, total 0.100")
    assert figure(settled(card), "surrogate-output") == pytest.approx(0.1)
    expect(card.locator(".links [data-broken]")).to_have_count(1)
    pair.click()
    assert figure(settled(card), "surrogate-output") == pytest.approx(0.8)


@pytest.mark.parametrize("modality", JOINT)
def test_an_arc_joins_the_two_features(notebook, modality):
    card = settled(notebook.show(f"w = Explain({JOINT[modality]}, family='pairs'); w"))
    names = notebook.value("w.explanation.to_frame().feature[0]").split(" & ")
    expect(card.locator(".links circle")).to_have_count(2)
    ends = [end.bounding_box() for end in card.locator(".links circle").all()]
    for name in names:
        box = feature(card, name).bounding_box()
        assert any(touch(box, end) for end in ends)


def touch(a, b):
    spans = ("x", "width"), ("y", "height")
    return all(a[at] <= b[at] + b[size] and b[at] <= a[at] + a[size] for at, size in spans)


def test_the_trees_path_follows_the_toggles(notebook):
    card = negation(notebook, "tree")
    tree = card.get_by_role("group", name="Tree")
    expect(tree.locator("[aria-current] .outcome")).to_have_text("0.8")
    feature(card, "not").click()
    expect(tree.locator("[aria-current] .outcome")).to_have_text("0.1")
    assert figure(settled(card), "surrogate-output") == pytest.approx(0.1)
    button(tree, "bad").first.press("Space")
    expect(tree.locator("[aria-current] .outcome")).to_have_text("0.5")
    expect(feature(card, "bad")).to_have_attribute("aria-pressed", "true")
    slider(card, "Features").fill("1")
    expect(tree.locator(".leaf")).to_have_count(2)


def test_the_rule_that_decides_is_lit(notebook):
    card = negation(notebook, "rules")
    rules, lit = card.get_by_role("list", name="Rules"), card.locator("[aria-current]")
    expect(lit).to_have_text("If not and bad are kept, expect 0.8, precision 100%, coverage 61%")
    feature(card, "not").click()
    expect(lit).to_contain_text("Else if bad is kept")
    button(rules, "bad").first.click()
    expect(lit).to_contain_text("Otherwise")
    assert figure(settled(card), "surrogate-output") == pytest.approx(0.5)


def test_an_edited_cell_moves_to_another_rule(notebook):
    card = settled(notebook.show(f"w = Explain({JOINT['table']}, family='rules'); w"))
    expect(card.locator("[aria-current]")).to_contain_text("If ")
    card.get_by_role("switch", name="arrears").click()
    expect(card.locator("[aria-current]")).to_contain_text("Otherwise")
    assert figure(settled(card), "surrogate-output") == pytest.approx(figure(card))


@pytest.mark.parametrize("family", ["pairs", "tree", "rules"])
def test_it_fits_600_pixels(notebook, family):
    widget = f"Explain(lender, LOANS.iloc[0], LOANS, family={family!r}, num_samples=500)"
    source = f"import ipywidgets; ipywidgets.VBox([{widget}], layout=dict(width='600px'))"
    card = settled(notebook.show(source))
    assert card.evaluate("card => [card.offsetWidth, card.scrollWidth <= 600]") == [600, True]
