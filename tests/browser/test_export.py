"""The Export menu, and saved pages opened with no kernel and no network."""

from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect
from screen import bars, button, feature, figure, settled

from ipylime import explain, load
from ipylime.export.report import fitted

SAVED = sorted(Path(__file__).parents[1].glob("saved/format-*/*.json"))
MARKUP = "good </script><img src=x> <!-- <script> </noscript> &amp; 😀"


@pytest.fixture(scope="module")
def _tab(_lab):
    with _lab.page.context.browser.new_context(offline=True) as context:
        yield context.new_page()


@pytest.fixture
def visit(_tab, tmp_path):
    events, path = [], tmp_path / "page.html"

    def record(event):
        events.append(getattr(event, "url", event))

    def open_saved(explanation):
        if isinstance(explanation, bytes):
            path.write_bytes(explanation)
        else:
            explanation.save(path)
        _tab.goto(path.as_uri())
        return _tab.locator(".card")

    for name in ("request", "pageerror"):
        _tab.on(name, record)
    yield open_saved
    for name in ("request", "pageerror"):
        _tab.remove_listener(name, record)
    assert events == [path.as_uri()]


@pytest.mark.parametrize("path", SAVED, ids=lambda path: path.stem)
def test_a_toggle_moves_the_estimate(visit, path):
    found = load(path)
    card, form = visit(found), fitted(found)
    assert figure(card) == found.prediction
    assert figure(card, "surrogate-output") == pytest.approx(found.local_prediction)
    mask = np.arange(len(found.features)) != form.used[0]
    card.locator(f'[data-feature][data-index="{form.used[0]}"]').first.press("Space")
    expect(card.locator(".flip")).to_have_text("estimate")
    assert figure(card, "surrogate-output") == pytest.approx(form.predict(mask[None])[0])
    expect(card.get_by_test_id("model-output")).to_have_count(0)
    expect(card.locator("select, .suggestions, .export")).to_have_count(0)
    expect(card.locator(".pane [type=range]:not(.slices *)")).to_have_count(0)


def test_text_stays_text(visit):
    card = visit(explain(lambda texts: [{MARKUP: len(t) / 99, "b": 0} for t in texts], MARKUP))
    expect(card.locator(".prose")).to_have_text(MARKUP)
    expect(card.locator(".target")).to_have_text(MARKUP)
    expect(card.page.locator("img")).to_have_count(0)


def test_the_menu_downloads_the_chosen_model_in_each_format(notebook):
    models = "{'old': lambda ts: two_sided([len(t) / 9 for t in ts]), 'new one': reader}"
    card = settled(notebook.show(f"w = Explain({models}, 'good but dull'); w"))
    button(card, "new one").click()
    starts = {"html": b"<!doctype", "png": b"\x89PNG", "svg": b"<?xml", "json": b'{"ipylime_format'}
    for suffix, start in starts.items():
        button(card, "Export").click()
        with notebook.page.expect_download() as download:
            card.get_by_role("button", name=suffix).click()
        model = "-new-one" * (suffix == "json")
        assert download.value.suggested_filename == f"explanation{model}.{suffix}"
        assert download.value.path().read_bytes().startswith(start)
    weights = notebook.value("w.explanation['new one'].weights.tolist()")
    assert load(download.value.path()).weights.tolist() == weights


def page_of(card):
    button(card, "Export").click()
    with card.page.expect_download() as download:
        card.get_by_role("button", name="html").click()
    return download.value.path().read_bytes()


def test_an_exported_page_opens_as_the_widget_stood(notebook, visit):
    arguments = "lender, LOANS, min_weight=0.1, values={'age': 18}, hidden=['home']"
    card = settled(notebook.show(f"Explain({arguments})"))
    page = visit(page_of(card))
    assert (bars(page), figure(page)) == (bars(card), figure(card))
    expect(page.locator(".figures")).to_have_text(card.locator(".figures").text_content())
    expect(page.locator(".fields")).to_contain_text("→ 18")
    expect(feature(page, "home")).to_have_attribute("aria-pressed", "true")
    feature(page, "home").click()
    expect(page.locator(".flip")).to_have_text("estimate")


def test_an_exported_comparison_has_every_model(notebook, visit):
    models = "{'old': lambda ts: two_sided([len(t) / 9 for t in ts]), 'new one': reader}"
    card = settled(notebook.show(f"Explain({models}, 'good but dull', hidden=['good'])"))
    page = visit(page_of(card))
    for part in (".contenders", ".compared"):
        expect(page.locator(part)).to_have_text(card.locator(part).text_content())
    for one in (card, page):
        expect(feature(one, "dull")).to_have_attribute("data-side", "for")
        button(one, "new one").click()
        expect(feature(one, "dull")).to_have_attribute("data-side", "against")


def test_an_exported_picture_keeps_its_side(notebook, visit):
    card = settled(notebook.show("Explain(viewer, PHOTO, num_samples=100)"))
    button(card, "For").click()
    page = visit(page_of(settled(card)))
    expect(button(page, "For")).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".marked")).to_have_count(card.locator(".marked").count())
    button(page, "Against").click()
    expect(page.locator(".marked[data-side=for]")).to_have_count(0)
