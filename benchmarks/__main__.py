"""Run the benchmarks, and print each as a Markdown table."""

import argparse
import importlib
import os
from pathlib import Path

NAMES = (
    "overhead",
    "parts",
    "default_call",
    "calls",
    "shapley",
    "deep",
    "photos",
    "photo_trust",
    "signals",
    "large_photo",
    "agreement",
    "trust",
    "trust_widths",
    "faithfulness",
    "scale",
    "refusals",
    "widget",
    "recourse",
    "many",
    "many_rows",
    "explore",
    "kdd",
    "leak",
    "sources",
)

parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
parser.add_argument("folder", type=Path, help="the data sets that docs/benchmarks.md lists")
parser.add_argument("names", nargs="*", default=NAMES, help=f"any of {', '.join(NAMES)}")
arguments = parser.parse_args()
os.environ["TQDM_DISABLE"] = "1"

for name in arguments.names:
    module = importlib.import_module(f"benchmarks.{name}")
    print(f"\n## {module.__doc__.splitlines()[0]}\n")
    for index, row in enumerate(module.run(arguments.folder)):
        print(
            f"| {' | '.join(row)} |" + ("" if index else "\n" + "|---" * len(row) + "|"), flush=True
        )
