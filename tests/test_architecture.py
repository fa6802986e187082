"""Who may know what, beyond the layers that import-linter holds."""

import ast
import graphlib
import re
from collections import defaultdict
from pathlib import Path

import pytest

from ipylime.modalities import MODALITIES
from ipylime.models.kinds import KINDS

ROOT = Path(__file__).resolve().parents[1]
PACKAGE = ROOT / "src/ipylime"
NAMES = (*MODALITIES, "custom")
SOURCES = {
    path.relative_to(PACKAGE).as_posix(): ast.parse(path.read_text("utf-8"))
    for path in sorted(PACKAGE.rglob("*.py"))
}
EXCUSED = {
    ("models/lightgbm.py", "custom"): "LightGBM's word for a user's objective",
    ("models/writing/feed.py", "image"): "Hugging Face's word for a picture in a message",
    ("models/writing/feed.py", "text"): "Hugging Face's word for the words in a message",
    ("models/writing/local.py", "text"): "The tokenizer's keyword",
    ("models/writing/senders.py", "text"): "OpenAI's word for the words in a reply",
    ("pickles.py", "table"): "Old pickles name the class that removes columns",
    ("pickles.py", "text"): "Old pickles name the class that removes words",
    ("widgets/playground/axes.py", "table"): "The playground's points are always rows",
    ("widgets/playground/payloads.py", "image"): "The picture behind the plot",
}


def modalities_named(tree):
    """Those whose name is a string, or a part of an import."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and node.value in NAMES:
            yield node.value
        elif isinstance(node, ast.ImportFrom) and node.level:
            parts = *(node.module or "").split("."), *(alias.name for alias in node.names)
            yield from set(map(str.lower, parts)) & set(NAMES)


def test_only_its_folder_and_the_registry_name_a_modality():
    found = {
        (path, name)
        for path, tree in SOURCES.items()
        for name in modalities_named(tree)
        if not path.startswith((f"modalities/{name}/", "modalities/registry.py"))
    }
    assert found == set(EXCUSED)


@pytest.mark.parametrize("name", NAMES)
def test_only_its_files_and_the_registry_name_a_modality_in_the_front_end(name):
    code = re.compile(rf"""(?<!type=)(?<!Element\()"{name}"|/{name}[".]|\b{name.title()}View\b""")
    styles = re.compile(rf"""\.{name}\b|kind="{name}\"""")
    naming = {
        path.relative_to(ROOT / "js").as_posix()
        for pattern, rule in (("*.ts*", code), ("*.css", styles))
        for path in (ROOT / "js").rglob(pattern)
        if path.parent.name != "samples" and rule.search(path.read_text("utf-8"))
    }
    own = {f"explain/modalities/{file}" for file in (f"{name}.tsx", "registry.ts")}
    assert naming - {f"explain/modalities/{name}.css"} == own


def comparisons(operator=ast.cmpop):
    for path, tree in SOURCES.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.Compare) and isinstance(node.ops[0], operator):
                yield path, ast.unparse(node)


def test_only_the_models_ask_which_kind_of_output_they_have():
    names = "|".join(f"'{name}'|{name.upper()}\\b" for name in KINDS)
    asks = re.compile(rf"\bkind(\.name)? (==|!=|is|not|in) .*({names})")
    folders = {path.partition("/")[0] for path, code in comparisons() if asks.search(code)}
    assert folders == {"models"}


def test_an_error_is_told_by_its_words_only_where_a_library_gives_it_no_type():
    worded = re.compile(r"(str|repr)\(error|\{error|error\.(args|problem)")
    found = {path for path, code in comparisons(ast.In | ast.NotIn) if worded.search(code)}
    assert found == {"errors.py"}


def imported(path, tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.level:
            base = Path(path).parents[node.level - 1].joinpath(*(node.module or "").split("."))
            for alias in node.names:
                ends = f"/{alias.name}.py", f"/{alias.name}/__init__.py", ".py", "/__init__.py"
                files = (Path(base.as_posix() + end).as_posix() for end in ends)
                yield next((file for file in files if file in SOURCES), None)


def test_there_is_no_circle_of_imports_even_for_type_checking():
    imports = {path: set(imported(path, tree)) for path, tree in SOURCES.items()}
    order = list(graphlib.TopologicalSorter(imports).static_order())
    assert order.index("export/figure.py") < order.index("explanation.py")


def test_the_front_end_has_no_circle_of_imports_either():
    imports = {}
    for path in (ROOT / "js").rglob("*.ts*"):
        module = path.parent if path.stem == "index" else path.with_suffix("")
        routes = re.findall(r'from "(\.[^"]*)(?<!\.css)"', path.read_text("utf-8"))
        imports[module] = {(path.parent / route).resolve() for route in routes}
    order = list(graphlib.TopologicalSorter(imports).static_order())
    assert order.index(ROOT / "js/explain/modalities/text") < order.index(ROOT / "js/explain")


def test_no_two_classes_share_a_name():
    homes = defaultdict(list)
    for path, tree in SOURCES.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.ClassDef):
                homes[node.name.lstrip("_")].append(path)
    assert homes["Explanation"] == ["explanation.py"]
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}


def private_names(tree):
    """Those that a module defines, and those that it reads from an object other than `self`."""
    defined, read = set(), set()
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            defined.add(node.name)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            defined.add(node.id)
        elif isinstance(node, ast.Attribute):
            own = ast.unparse(node.value) in ("self", "cls", "super()")
            if not own:
                read.add(node.attr)
            elif isinstance(node.ctx, ast.Store):
                defined.add(node.attr)
        elif isinstance(node, ast.ImportFrom):
            read.update(alias.name for alias in node.names)
    return [
        {name for name in names if re.match("_[A-Za-z].*[^_]$", name)} for names in (defined, read)
    ]


def test_no_module_reads_the_private_names_of_another():
    names = {path: private_names(tree) for path, tree in SOURCES.items()}
    # Any other name belongs to a library, such as a named tuple's `_fields`.
    ours = set().union(*(defined for defined, _ in names.values())) - {"_replace", "_fields"}
    strays = {path: read & ours - defined for path, (defined, read) in names.items()}
    assert {path: found for path, found in strays.items() if found} == {}
