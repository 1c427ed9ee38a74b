"""The manual's examples run, and its links lead somewhere."""

import random
import re
from pathlib import Path

import pytest

from firmware_host.cli import COMMANDS, main
from tests.manual.parts import refreshed

ROOT = Path(__file__).parents[2]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("hardware/**/*.md")]


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.S)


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


def test_every_page_is_listed():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in ROOT.glob("docs/*.md") if page.name not in readme] == []


def test_what_is_made_from_the_code_is_up_to_date():
    texts = {page.name: page.read_text("utf-8") for page in PAGES}
    assert [name for name, text in texts.items() if refreshed(text) != text] == [], "make manual"


def test_every_command_and_option_is_in_the_manual(capsys):
    for command in COMMANDS:
        with pytest.raises(SystemExit):
            main([command, "--help"])
    options = set(re.findall(r"(?<= )--[a-z-]*[a-z]\b(?!-)", capsys.readouterr().out))
    manual = " ".join(page.read_text("utf-8") for page in PAGES)
    assert set(COMMANDS) - set(re.findall(r"standoff ([a-z-]+)", manual)) == set()
    assert "--wait-for-event" in options
    assert options - set(re.findall(r"--[a-z-]+", manual)) == set()


@pytest.mark.parametrize("page", ["architecture.md", "adding-a-system.md"])
def test_the_programmers_pages_name_real_files(page):
    folders = "rules", "firmware_host", "hardware", "systemd", "tests"
    paths = [path.as_posix() for folder in folders for path in (ROOT / folder).rglob("*")]
    text = (ROOT / "docs" / page).read_text("utf-8")
    named = [each.rstrip("/") for each in re.findall(r"`([\w/]+(?:\.py|\.css|/))`", text)]
    assert named
    assert [name for name in named if not any(f"/{name}/" in f"{path}/" for path in paths)] == []


def test_the_readme_repeats_figures_as_their_pages_give_them():
    readme = (ROOT / "README.md").read_text("utf-8")
    delay = re.search(r" in (\d+ ms) at p99", readme)[1]
    assert f"digit | 100 | {delay} |" in (ROOT / "docs" / "performance.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("place", "words"), [(0, "Kept up by Iron Jaw"), (1, "7 against 5"), (2, "Ringo")]
)
def test_the_example_files_resolve(tmp_path, capsys, place, words):
    (tmp_path / "example.toml").write_text(examples("fight-files.md", "toml")[place], "utf-8")
    assert main(["resolve", str(tmp_path / "example.toml"), "--seed", "1"]) == 0
    assert words in capsys.readouterr().out


def test_the_python_example_plays_a_fight(capsys):
    random.seed(1)
    exec(examples("interfaces.md", "python")[0], {})
    assert "The fight is over" in capsys.readouterr().out
