"""The parts of the manual that stand between `<!-- made: NAME -->` and `<!-- end -->`."""

import re
from itertools import groupby
from pathlib import Path

from firmware_host.event.definitions.cookbook import recipes
from tests.manual.limits import limits

DOCS = Path(__file__).parents[2] / "docs"


def ways():
    rows = [f"| {r.title} | `{r.id}` | {r.purpose} |" for r in recipes() if r.id]
    return "\n".join(["| Way | `--fights` | How it goes |", "| --- | --- | --- |", *rows])


def cookbook():
    parts = []
    for group, members in groupby((r for r in recipes() if not r.id), lambda r: r.group):
        parts.append(f"## {group}")
        parts += [f"### {r.title}\n\n{r.purpose}\n\n```toml\n{r.toml}```" for r in members]
    return "\n\n".join(parts)


PARTS = {part.__name__: part for part in (ways, cookbook, limits)}


def refreshed(page):
    def made(found):
        return f"<!-- made: {found[1]} -->\n{PARTS[found[1]]()}\n<!-- end -->"

    return re.sub(r"<!-- made: (\w+) -->.*?<!-- end -->", made, page, flags=re.S)
