"""The declared dependencies on machines that are not at hand, by uv's resolver."""

import json
import os
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.hosts
ROOT = Path(__file__).parents[2]
PLATFORMS = {
    "Windows": "x86_64-pc-windows-msvc",
    "Intel Mac": "x86_64-apple-darwin",
    "Arm Mac": "aarch64-apple-darwin",
    "Linux": "x86_64-manylinux_2_28",
}
TEXTS = [
    "I don't, you won’t: 3.5 or 1,000! Dr. Who left.\r\nDid he?  Yes.",
    "यह फ़िल्म अच्छी है। هَذَا كِتَابٌ جَيِّدٌ",
    "我喜欢电影。ฉันชอบหนัง",
    "🇩🇪 so 👩‍👩‍👧‍👦 very 👍🏽 good 1️⃣ cafe\u0301",
    "\ufeffone\x00two \ud83d three\u200bfour",
    "",
]
IN_PYODIDE = """
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";
console.log((await loadPyodide()).runPython(readFileSync(0, "utf8")));
"""


def output(*command, **options):
    result = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", **options)
    assert not result.returncode, result.stderr
    return result.stdout


def uv(*arguments):
    # PyTorch needs macOS 14.
    settings = os.environ | {"MACOSX_DEPLOYMENT_TARGET": "14.0"}
    return output(sys.executable, "-m", "uv", "--quiet", *arguments, env=settings)


def resolved(platform, python, *options):
    """Versions by name, from wheels alone: a student has no compiler."""
    target = f"--python-platform={platform}", f"--python-version={python}", "--only-binary=:all:"
    lines = uv(
        "pip", "compile", "pyproject.toml", "--no-header", "--no-annotate", *target, *options
    )
    return dict(line.split("==") for line in lines.splitlines())


@pytest.mark.parametrize("python", ["3.11", "3.14"])
@pytest.mark.parametrize("platform", PLATFORMS)
def test_the_tour_resolves(platform, python):
    assert {"icu4py", "jupyterlab"} <= resolved(PLATFORMS[platform], python, "--group=tour").keys()


@pytest.mark.parametrize("python", ["3.11", "3.13"])
@pytest.mark.parametrize("platform", PLATFORMS)
def test_the_tests_resolve(platform, python):
    # lime has no wheel, and is pure Python.
    found = resolved(PLATFORMS[platform], python, "--group=test", "--no-binary=lime")
    assert ("torch" in found) == (platform != "Intel Mac")


def test_the_package_resolves_beside_the_builds_that_pyodide_ships(tmp_path):
    lock = json.loads((ROOT / "node_modules/pyodide/pyodide-lock.json").read_text())
    shipped = {name: one for name, one in lock["packages"].items() if ".whl" in one["file_name"]}
    # npm has the list of those builds, not the builds. A resolver needs only their metadata.
    for name, one in shipped.items():
        stem = f"{name.replace('-', '_')}-{one['version']}"
        fields = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {one['version']}"]
        fields += [f"Requires-Dist: {other}" for other in one["depends"] if other in shipped]
        with zipfile.ZipFile(tmp_path / f"{stem}-1-py3-none-any.whl", "w") as wheel:
            wheel.writestr(f"{stem}.dist-info/METADATA", "\n".join(fields))
    pins = tmp_path / "pins.txt"
    pins.write_text("\n".join(f"{name}=={one['version']}" for name, one in shipped.items()))
    platform, python = f"wasm32-pyemscripten_{lock['info']['abi_version']}", lock["info"]["python"]
    found = resolved(platform, python, "--extra=plot", f"--find-links={tmp_path}", f"-c{pins}")
    assert found["scikit-image"] == shipped["scikit-image"]["version"]
    assert "anywidget" in found


def test_pyodide_finds_the_same_words_and_sentences():
    from ipylime.modalities.text import breaks

    ask = f"json.dumps([[*segments(t, unit)] for t in {TEXTS!a} for unit in ('word', 'sentence')])"
    program = f"{Path(breaks.__file__).read_text('utf-8')}\nimport json\n{ask}"
    there = json.loads(output("node", "--input-type=module", "--eval", IN_PYODIDE, input=program))
    assert there == json.loads(eval(ask, {"json": json, "segments": breaks.segments}))
    assert [1, "喜欢"] in there[4]


def test_the_oldest_threadpoolctl_holds_the_current_blas_to_one_thread(tmp_path):
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    floor = next(one for one in declared if one.startswith("threadpoolctl")).replace(">=", "==")
    uv("pip", "install", f"--python={sys.executable}", f"--target={tmp_path}", floor)
    program = f"""if True:
        import sys; sys.path.insert(0, {str(tmp_path)!r})
        import threadpoolctl
        from ipylime.surrogates import one_core
        threadpoolctl.threadpool_limits(2)
        with one_core():
            pools = threadpoolctl.ThreadpoolController().select(user_api="blas").info()
        print({{pool["num_threads"] for pool in pools}})
    """
    assert output(sys.executable, "-c", program).strip() == "{1}"
