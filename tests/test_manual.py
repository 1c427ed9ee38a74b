"""The manual's examples run, and its links lead somewhere."""

import random
import re
from pathlib import Path

import pytest

from firmware_host.cli import COMMANDS, main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("hardware/**/*.md")]


def example(page, language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.S)[
        1
    ]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_heading():
    broken = []
    for page in PAGES:
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {file}#{anchor}")
    assert broken == []


def test_every_page_and_command_is_listed():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in ROOT.glob("docs/*.md") if page.name not in readme] == []
    interfaces = (ROOT / "docs" / "interfaces.md").read_text("utf-8")
    assert [name for name in COMMANDS if f"`{name}`" not in interfaces] == []


@pytest.mark.parametrize(
    ("page", "words"), [("fight-files.md", "Kept up by Iron Jaw"), ("duel-files.md", "Ringo")]
)
def test_the_example_files_resolve(tmp_path, capsys, page, words):
    (tmp_path / "example.toml").write_text(example(page, "toml"), "utf-8")
    assert main(["resolve", str(tmp_path / "example.toml"), "--seed", "1"]) == 0
    assert words in capsys.readouterr().out


def test_the_python_example_plays_a_fight(capsys):
    random.seed(1)
    exec(example("interfaces.md", "python"), {})
    assert "The fight is over" in capsys.readouterr().out
