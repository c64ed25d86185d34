"""Writes NAME.pdf and NAME.expected.json for each layout of a set: `python -m bench.layouts SET FOLDER`."""

import argparse
import importlib
import inspect
import json
import pkgutil
from collections.abc import Callable, Iterator
from pathlib import Path

from bench.layouts.sheet import Sheet
from bench.layouts.truth import truth


def layouts(name: str) -> Iterator[Callable[[], Sheet]]:
    """Every function defined in the modules of the set `name`."""
    package = importlib.import_module(f"bench.layouts.{name}")
    for found in pkgutil.iter_modules(package.__path__):
        module = importlib.import_module(f"{package.__name__}.{found.name}")
        yield from (
            layout
            for _, layout in inspect.getmembers(module, inspect.isfunction)
            if inspect.getmodule(layout) is module
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", choices=["first", "second", "third", "fourth", "fifth", "sixth", "seventh"])
    parser.add_argument("folder", type=Path)
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    for layout in layouts(args.set):
        sheet, path = layout(), args.folder / layout.__name__
        sheet.save(path.with_suffix(".pdf"))
        expected = truth(sheet.fields, sheet.canvas.words, note=" ".join(layout.__doc__.split()))
        path.with_suffix(".expected.json").write_text(json.dumps(expected, ensure_ascii=False, indent=1), "utf-8")


if __name__ == "__main__":
    main()
