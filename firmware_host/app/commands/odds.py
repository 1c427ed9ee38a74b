import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from firmware_host.app.fightfiles import odds_report
from firmware_host.app.fightfiles.duel_reader import read_duel
from firmware_host.event.reading.entries import read_entries
from rules.rulebook import plain


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a duel file, as JSON or TOML")
    parser.add_argument("--json", action="store_true", help="print the chances, not the bars")


def run(arguments: Namespace) -> None:
    file = read_entries(arguments.file)
    if plain(file.text("rules")) != "duel":
        raise file.error("rules", 'only a duel has odds. Give a file whose rules are "duel".')
    for ignored in ("about", "expect", "dice"):
        file.raw(ignored)
    script = read_duel(file, with_dice=False)
    if arguments.json:
        print(json.dumps(odds_report.as_json(script), indent=2, ensure_ascii=False))
    else:
        print(odds_report.as_text(script))
