"""What `standoff odds` is asked about a chip fight."""

import json
import sys
from argparse import Namespace
from time import monotonic

from firmware_host.app.balance import report
from firmware_host.app.balance.estimate import Advance, estimate
from firmware_host.app.balance.picture import picture
from firmware_host.app.fightfiles.chips import read_cast
from firmware_host.errors import UserError
from firmware_host.event.folder import load_event
from firmware_host.event.picking import pick
from firmware_host.event.reading.entries import Entries

MOST_FIGHTS = 20_000
_USUAL_FIGHTS = 1000
_QUIET_SECONDS = 2


def chip_odds(arguments: Namespace, file: Entries | None) -> str:
    """With no fight file, `arguments.file` is an event folder."""
    fights, seed = arguments.fights, arguments.seed
    if fights is not None and not 1 <= fights <= MOST_FIGHTS:
        raise UserError(f"--fights: write a whole number from 1 to {MOST_FIGHTS}.")
    if arguments.against and (arguments.each or not arguments.who):
        raise UserError("--against: name one side before it and the other after, with no --each.")
    if file is None:
        event = load_event(arguments.file)
        rulebook, cast = event.rulebook, list(event.cast.values())
    else:
        rulebook, cast = read_cast(file)
    named = [pick(each, cast, "odds") for each in arguments.who]
    foes = [pick(each, cast, "--against") for each in arguments.against]
    if arguments.each or not (named or file is not None):
        drawn = picture(rulebook, dict.fromkeys(named or cast), seed, _progress(), fights)
        return _json(drawn.as_json()) if arguments.json else report.picture_text(drawn)
    sides = [named, foes] if foes else [[each] for each in named or cast]
    found = estimate(rulebook, sides, fights or _USUAL_FIGHTS, seed, _progress())
    if arguments.json:
        return _json(report.fight_json(sides, found))
    return report.fight_text(sides, found)


def _json(values: object) -> str:
    return json.dumps(values, indent=2, ensure_ascii=False)


def _progress() -> Advance:
    """Short work shows nothing."""
    due = monotonic() + _QUIET_SECONDS

    def advance(done: int, total: int) -> None:
        nonlocal due
        if monotonic() >= due:
            due = monotonic() + _QUIET_SECONDS
            end = "\r" if sys.stderr.isatty() else "\n"
            line = f"Fighting: {done * 100 // total}% (Ctrl-C stops)"
            print(line, end=end, file=sys.stderr, flush=True)

    return advance
