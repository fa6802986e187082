"""The frozen result, and its static and saved forms."""

import dataclasses
import json
import pickle
import re
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from known import Switches, tangled
from PIL import Image
from skimage import data as photos

from ipylime import explain, load

MARKUP = "good <b>$x$</b> &amp; </script>\r\n\t$\\frac$ 😀"
ROWS = pd.DataFrame({"age": range(40), "<i>$job$": ["a", "$b_$"] * 20})
EXAMPLES = {
    "text": lambda: explain(lambda ts: [{"<u>": len(t) / 50, "b": 0} for t in ts], MARKUP),
    "image": lambda: explain(lambda b: b[:, :9].std(axis=(1, 2, 3)), photos.cat()[::12, ::12]),
    "table": lambda: explain(
        lambda rows: rows.age * 1e6 + (rows.iloc[:, 1] == "a") * 5e6, ROWS[39:], ROWS
    ),
    "signal": lambda: explain(
        lambda b: b[:, 20:50].std(axis=1), np.sin(np.arange(90)), sample_rate=9
    ),
    "custom": lambda: explain(tangled(4), None, modality=Switches(4)),
}


@pytest.fixture(scope="module", params=EXAMPLES)
def found(request):
    return EXAMPLES[request.param]()


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text, self.sources = set(), "", []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.sources += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def test_it_is_frozen(found):
    with pytest.raises(dataclasses.FrozenInstanceError):
        found.intercept = 0
    with pytest.raises(ValueError, match="read-only"):
        found.weights[0] = 1


def test_pickling_and_saving_lose_nothing(found, tmp_path):
    found.save(tmp_path / "saved.JSON")
    for copy in (pickle.loads(pickle.dumps(found)), load(tmp_path / "saved.JSON")):
        assert copy == found
        assert copy._repr_html_() == found._repr_html_()


def test_the_list_and_the_frame_put_the_largest_first(found):
    labels, weights = zip(*found.as_list(), strict=True)
    assert np.abs(weights) == pytest.approx(sorted(np.abs(found.weights[found.weights != 0]))[::-1])
    frame = found.to_frame()
    assert (tuple(frame.label), tuple(frame.weight)) == (labels, weights)
    assert ((frame.low <= frame.weight) & (frame.weight <= frame.high)).all()


def test_static_html_needs_no_script_or_network(found):
    page = Page(found._repr_html_())
    assert not page.tags & {"script", "link", "i", "u"}
    assert all(source.startswith("data:") for source in page.sources)
    assert all(label in page.text for label, _ in found.as_list())


def test_a_saved_page_is_small_and_has_the_static_form_too(found, tmp_path):
    found.save(tmp_path / "page.html")
    html = (tmp_path / "page.html").read_bytes().decode()
    assert f"<noscript>{found._repr_html_()}</noscript>" in html
    assert (html.lower().count("</script"), html.count("<!--")) == (2, 0)
    assert len(html.encode()) < 200_000


@pytest.mark.parametrize("family", ["linear", "pairs", "tree", "rules"])
def test_no_export_holds_a_reference_row(family, tmp_path):
    rows = pd.DataFrame(
        {"name": [f"patient-{i}" for i in range(41)], "pay": 7_654_300 + np.arange(41)}
    )
    found = explain(
        lambda b: (b.pay > 7_654_330) + 1.0 * (b.name == "patient-40"),
        rows[40:],
        rows,
        family=family,
    )
    for suffix in ("json", "html", "svg"):
        found.save(tmp_path / f"saved.{suffix}")
        text = (tmp_path / f"saved.{suffix}").read_text("utf-8")
        assert set(re.findall(r"patient-\d+", text)) == {"patient-40"}
        # The row's own value, and the quartile that bounds its bin.
        assert set(re.findall(r"7,?654,?3(\d\d)\b", text)) <= {"40", "30"}


@pytest.mark.filterwarnings("ignore:Glyph")
def test_an_svg_keeps_text_as_text(tmp_path):
    found = explain(lambda ts: [len(t) for t in ts], "a <b>$x$ \x00bell\x07", features=str.split)
    found.save(tmp_path / "figure.svg")
    texts = ElementTree.parse(tmp_path / "figure.svg").iterfind(".//{*}text")
    assert {"<b>$x$", "\ufffdbell\ufffd"} <= {element.text for element in texts}


def test_html_holds_the_text_as_typed():
    assert MARKUP in Page(EXAMPLES["text"]()._repr_html_()).text


@pytest.mark.filterwarnings("ignore:Glyph")
def test_figures(found, tmp_path):
    ticks = found.plot().axes[-1].get_yticklabels()
    assert [tick.get_text() for tick in ticks] == [label for label, _ in found.as_list()]
    found.save(tmp_path / "figure.png")
    found.save(tmp_path / "figure.svg")
    assert Image.open(tmp_path / "figure.png").width > 1000
    assert ElementTree.parse(tmp_path / "figure.svg").getroot().tag.endswith("svg")


def test_millions_print_readably():
    found = explain(lambda masks: masks @ [2.5e6, -4e4], None, modality=Switches(2))
    assert repr(found).splitlines()[2:] == ["  +2,500,000  f0", "     -40,000  f1"]


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda text: text[:50], "damaged"),
        (lambda text: "[1, 2]", "not a saved explanation"),
        (lambda text: text.replace('"weights": [', '"weights": [1, '), "differ in number"),
        (lambda text: text.replace('"fidelity"', '"other"'), "missing.*fidelity"),
        (lambda text: text.replace('"custom"', '"text"'), "missing.*pieces"),
        (lambda text: text.replace('"custom"', '"other"'), "'other'.*instance.kind"),
        (lambda text: json.dumps(json.loads(text) | {"ipylime_format": 99}), "newer.*\nUpgrade"),
    ],
)
def test_a_bad_file_gets_a_clear_error(tmp_path, damage, words):
    path = tmp_path / "saved.json"
    EXAMPLES["custom"]().save(path)
    path.write_text(damage(path.read_text()))
    with pytest.raises(ValueError, match=words):
        load(path)


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    path, found = tmp_path / "saved.json", EXAMPLES["custom"]()
    found.save(path)

    def disk_fills(self, content):
        self.write_text("half")
        raise OSError("No space left")

    monkeypatch.setattr(Path, "write_bytes", disk_fills)
    with pytest.raises(OSError, match="No space"):
        EXAMPLES["text"]().save(path)
    assert (load(path), list(tmp_path.iterdir())) == (found, [path])
    with pytest.raises(FileNotFoundError, match=r"no folder .*absent'"):
        found.save(tmp_path / "absent" / "saved.json")
    with pytest.raises(ValueError, match="End its name with"):
        found.save(tmp_path / "saved.pdf")
