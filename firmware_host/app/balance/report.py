"""Estimates as JSON, and as text for a terminal."""

import textwrap

from firmware_host.app.balance.confidence import CONFIDENCE
from firmware_host.app.balance.estimate import NOTE, Estimate, Share
from firmware_host.app.balance.picture import Picture
from firmware_host.app.fightfiles.odds_report import bar
from firmware_host.game.sparring import Sides

_WIDTH = 80


def fight_json(sides: Sides, found: Estimate) -> dict[str, object]:
    return {
        "estimate": True,
        "confidence": CONFIDENCE,
        "fights": found.fights,
        "note": NOTE,
        "sides": [
            {"names": [each.name for each in side], "wins": wins.as_json()}
            for side, wins in zip(sides, found.wins, strict=True)
        ],
        "undecided": found.undecided.as_json(),
    }


def fight_text(sides: Sides, found: Estimate) -> str:
    names = [" and ".join(each.name for each in side) for side in sides]
    rows = [
        (f"{name} {'win' if len(side) > 1 else 'wins'}", wins)
        for name, side, wins in zip(names, sides, found.wins, strict=True)
    ]
    rows.append(("Undecided", found.undecided))
    width = max(len(heading) for heading, _ in rows)
    bars = [f"{heading:<{width}}  {s.as_text():>16}  {bar(s.chance)}" for heading, s in rows]
    title = f"{' against '.join(names)}: {found.fights} fights"
    return "\n".join((title, "", *bars, "", textwrap.fill(NOTE, _WIDTH)))


def picture_text(found: Picture) -> str:
    width = min(24, max(len(row.name) for row in found.rows))
    grid = [
        f"{place:>3} {row.name[:width]:<{width}} {row.wins:>4.0%}  {marks}"
        for place, row in enumerate(found.rows, 1)
        for marks in ["".join(map(_cell, row.against))]
    ]
    ruler = "".join(str(place % 10) for place in range(1, len(grid) + 1))
    even = Share(found.fights // 2, found.fights)
    notes = [
        "Each mark is how often the row beats the column, in tenths: 0 is under 10%, and 9 is 90%"
        f" or more. With {found.fights} fights a pair, an even match reads {even.as_text()}."
        " Name two characters for a sharper figure.",
        NOTE,
    ]
    if found.cannot_hurt:
        notes.insert(0, f"Hurt nobody in any fight: {', '.join(found.cannot_hurt)}.")
    if found.left_out:
        notes.append(f"Left out, with no chips: {', '.join(found.left_out)}.")
    head = f"{'Wins':>{width + 9}}  {ruler}"
    return "\n\n".join(("\n".join((head, *grid)), *(textwrap.fill(n, _WIDTH) for n in notes)))


def _cell(share: Share | None) -> str:
    return "·" if share is None else str(min(9, share.count * 10 // share.fights))
