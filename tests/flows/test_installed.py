"""The package as users install it, away from the checkout."""

import shutil
import site
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.network import eventually
from tests.support.process import Running
from tests.support.programs import program

ROOT = Path(__file__).parents[2]
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
OFFLINE = ["--no-deps", "--no-index", "--no-build-isolation"]


def wheel(folder):
    subprocess.run([*PIP, "wheel", *OFFLINE, "--wheel-dir", folder, ROOT], check=True)
    return str(next(folder.glob("*.whl")))


def git_url(folder):
    """A repository of the working tree's files, so that the test needs no history."""
    shutil.copytree(
        ROOT,
        folder,
        ignore=shutil.ignore_patterns(".[a-fh-z]*", ".git", "__pycache__", "node_modules"),
    )
    git = [
        program("git"),
        "-C",
        folder,
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.org",
    ]
    for words in ("init", "add --all", "commit --message=Test"):
        subprocess.run([*git, *words.split()], check=True, capture_output=True)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_installed_demo_plays_a_fight(tmp_path, source):
    home = tmp_path / "installed"
    subprocess.run(
        [*PIP, "install", *OFFLINE, "--target", home, source(tmp_path / "src")], check=True
    )
    # Without site processing the libraries are still found, but the checkout is not.
    script = [sys.executable, "-S", home / "bin" / "standoff"]
    paths = {"PYTHONPATH": ":".join([str(home), *site.getsitepackages()])}
    with Running("demo", program=script, cwd=tmp_path, env=paths) as demo:

        def reach(seat, words):
            while words not in (text := eventually(lambda: demo.screens()[seat])):
                assert "#next" in text, text
                demo.press(seat, "#")

        demo.gather("Jebediah", "Priscilla")
        reach(1, "Your move")
        demo.choose(1, "Shoot")
        demo.choose(1, "Priscilla")
        reach(2, "Your move")
        demo.choose(2, "Do nothing")
        demo.press(2, "2#")
        demo.press(1, "3#")
        reach(2, "Priscilla: down, see a GM")
        assert b"<title>" in demo.web.request("/").body


def test_the_demo_needs_nothing_that_only_linux_has():
    script = """
import sys
sys.modules.update(dict.fromkeys("fcntl termios pty pwd grp resource smbus2 lgpio".split()))
from firmware_host.cli import main
main()
"""
    with Running("demo", program=[sys.executable, "-c", script]) as demo:
        demo.scan("Annie")
        assert "Start a fight" in demo.screens()[1]
