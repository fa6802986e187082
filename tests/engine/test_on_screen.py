"""The Export menu and the stored output hold what is on screen. A result's own files do not."""

import io
import json
import re
from html import unescape
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import PIL.Image
import pytest
from driving import command, settle
from matplotlib import font_manager
from matplotlib.text import Text
from writing.reporter import NOTES, Reporter

from ipylime import Explain, explain
from ipylime.modalities.view import AGAINST, FOR
from ipylime.pictures import from_url

WORDS = {"good": 0.3, "dull": -0.2, "long": -0.04}
REVIEW = "good but dull and long"
LOANS = pd.DataFrame({"age": np.arange(20, 60), "home": ["owned", "rented"] * 20})


def reader(texts, words=WORDS):
    chances = [0.5 + sum(words.get(word, 0) for word in text.split()) for text in texts]
    return [{"yes": chance, "no": 1 - chance} for chance in chances]


def lender(rows):
    return rows.age / 10 + (rows.home == "owned")


def exported(widget, suffix):
    files = []
    widget.send = lambda _, buffers: files.extend(buffers)
    command(widget, "export", suffix)
    assert files, widget._status["error"]
    return files[0]


def in_svg(content):
    return " ".join(one.text or "" for one in ElementTree.XML(content).iterfind(".//{*}text"))


def stored(widget):
    return widget._screen.static()["text/html"]


def plain(html):
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())


def in_page(content):
    return plain(re.search("<noscript>(.*)</noscript>", content.decode(), re.S)[1])


READERS = {
    "svg": lambda widget: in_svg(exported(widget, "svg")),
    "html": lambda widget: in_page(exported(widget, "html")),
    "stored": lambda widget: plain(stored(widget)),
}


@pytest.fixture(params=READERS)
def read(request):
    return lambda widget: READERS[request.param](settle(widget))


def in_figure(found):
    return " ".join(text.get_text() for text in found.plot().findobj(Text))


def test_hidden_words_and_a_thinned_chart(read):
    said = read(Explain(reader, REVIEW, hidden=["good"], min_weight=0.1))
    assert "yes: 56% → 26%" in said
    assert "now no · explanation expects 26%" in said
    assert "With 1 word hidden (good)." in said
    assert "1 smaller weight not shown." in said
    # In the text, but with no bar.
    assert (said.count("long"), said.count("dull")) == (1, 2)


def test_a_thinned_waterfall_still_adds_up():
    said = plain(stored(Explain(reader, REVIEW, method="shapley", min_weight=0.25)))
    assert "All hidden 0.500 good +0.300 2 other words -0.240 This prediction 0.560" in said


def test_an_edited_row(read):
    said = read(Explain(lender, LOANS.iloc[[2]], LOANS, values={"age": 50}))
    assert "3.2 → 6" in said
    assert "With 1 value changed (age: 22 → 50)." in said
    assert "home: owned" in said


def test_a_small_edit_is_told_apart_inside_parts():
    rows = pd.DataFrame({"note": ["a b", "c d"] * 5, "lat": 40.7312 + np.arange(10)})
    edits = {"features": {"note": "words"}, "values": {"lat": 40.733}}
    widget = settle(Explain(lambda batch: batch.lat, rows.iloc[[0]], rows, **edits))
    assert "(lat: 40.731 → 40.733)" in plain(stored(widget))


def test_a_comparison_names_every_model_with_its_own_answer_and_cautions(read):
    def waiter(texts):
        return reader(["good" * (("good" in text) != ("dull" in text)) for text in texts])

    models = {"<i>list": reader, "waiter": waiter, "broken": lambda texts: 1 / 0}
    widget = Explain(models, REVIEW, hidden=["dull"], target="yes")
    said = read(widget)
    assert "<i>list · yes: 56% → 76%" in said
    assert "waiter · yes: 50% → 80%" in said
    assert "The instance is coloured for <i>list." in said
    assert f"waiter: {explain(waiter, REVIEW).notes[0]}" in said
    assert "broken has no explanation" in said


def test_what_a_model_now_writes(read):
    widget = settle(Explain(Reporter(), NOTES, features="sentences", hidden="Ada built the tower."))
    now = "".join(same + fresh for same, _, fresh in widget._reply["runs"])
    assert "Ada" not in now
    assert f"Now writes: “{now}”" in read(widget)


def test_a_result_that_was_stopped_says_so():
    widget = Explain(reader, " ".join([REVIEW, *map(str, range(30))]), num_samples=50)
    command(widget, "num_samples", 50_000)
    command(widget, "stop")
    assert "before the sampling had finished" in in_svg(exported(widget, "svg"))


def test_the_result_and_its_own_files_know_nothing_of_the_screen(tmp_path):
    widget = settle(Explain(reader, REVIEW, hidden=["good"], min_weight=0.1))
    for suffix in ("html", "svg", "json"):
        files = tmp_path / f"widget.{suffix}", tmp_path / f"script.{suffix}"
        widget.explanation.save(files[0])
        explain(reader, REVIEW).save(files[1])
        assert files[0].read_bytes() == files[1].read_bytes()
    assert json.loads(exported(widget, "json")) == json.loads(files[1].read_bytes())


def test_a_picture_has_the_chosen_side_and_the_real_fill():
    def viewer(images):
        return images[:, :, :10, 0].mean(axis=(1, 2)) - images[:, :, 10:20, 0].mean(axis=(1, 2))

    thirds = np.tile(np.repeat([0, 1, 2], 10), (10, 1))
    photo = np.full((10, 30, 3), 255, np.uint8)
    widget = settle(Explain(viewer, photo, features=thirds, fill="black", hidden=["region 2"]))

    def middles(marked):
        command(widget, "marked", marked)
        picture = from_url(re.search('src="(.*?)"', stored(widget))[1]).convert("RGB")
        colours = np.array([picture.getpixel((x, 80)) for x in (80, 240, 400)])
        assert colours[2].max() < 8
        return np.sign(np.round((colours[:2, 2] - colours[:2, 0]) / 20)).tolist()

    blue, orange = np.sign([FOR[2] - FOR[0], AGAINST[2] - AGAINST[0]])
    assert middles("both") == [blue, orange]
    assert middles("against") == [0, orange]
    assert middles("none") == [0, 0]
    assert middles("for") == [blue, 0]
    assert "marks only what counts for" in in_svg(exported(widget, "svg"))
    assert PIL.Image.open(io.BytesIO(exported(widget, "png"))).width > 1000


def test_an_edited_page_holds_no_reference_row():
    rows = pd.DataFrame({"name": [f"patient-{i}" for i in range(30)], "age": np.arange(30)})
    widget = settle(Explain(lambda batch: batch.age, rows.iloc[[3]], rows, values={"age": 9}))
    assert set(re.findall(r"patient-\d+", exported(widget, "html").decode())) == {"patient-3"}


@pytest.mark.parametrize("family", ["linear", "tree"])
def test_a_figure_has_a_rows_values(family):
    said = in_figure(explain(lambda rows: rows.age / 10, LOANS.iloc[[2]], LOANS, family=family))
    assert "age: 22" in said
    assert "home: owned" in said


def test_a_figure_of_a_long_text_shows_the_words_that_have_weights():
    filler = "and so it goes on " * 80
    found = explain(reader, f"{filler}good {filler}dull {filler}long {filler}")
    drawn = [text.get_text() for text in found.plot().texts]
    assert [word for word in drawn if word in WORDS] == list(WORDS)
    assert drawn.count("…") == 4


@pytest.mark.filterwarnings("ignore:Glyph")
def test_a_figure_draws_chinese_or_says_that_it_cannot(monkeypatch):
    found = explain(lambda texts: [float("好" in text) for text in texts], "很 好 看")
    every = font_manager.fontManager.ttflist
    able = [
        font.name
        for font in every
        if "Last Resort" not in font.name
        and font_manager.get_font(font.fname).get_char_index(ord("好"))
    ]
    [word] = [text for text in found.plot().texts if text.get_text() == "好"]
    assert word.get_fontfamily()[-1] in (able or ["sans-serif"])
    assert ("Boxes stand for" in in_figure(found)) == (not able)
    plain_fonts = [font for font in every if "DejaVu" in font.name]
    monkeypatch.setattr(font_manager.fontManager, "ttflist", plain_fonts)
    assert "Boxes stand for" in in_figure(found)


def test_a_figure_says_when_it_leaves_the_text_out():
    found = explain(lambda texts: [len(text) for text in texts], "שלום עולם")
    assert "runs right to left" in in_figure(found)


@pytest.mark.parametrize("method", ["lime", "shapley"])
def test_a_page_knows_the_ties_that_the_budget_cut_off(method):
    words = {"a": 0.1, "b": 0.1, "c": 0.1, "d": 0.05}
    widget = Explain(lambda texts: reader(texts, words), "a b c d e", num_features=2, method=method)
    assert settle(widget)._ties == []
    content = re.search('id="ipylime-saved">(.*?)</script>', exported(widget, "html").decode())[1]
    widget.guess = True
    assert json.loads(content)["screen"]["_ties"] == widget._ties == [[[2, 0]]]
