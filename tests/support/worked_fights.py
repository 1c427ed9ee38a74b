"""Short ways to write a fight file, and to check what `standoff resolve` makes of it."""

import json
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

from firmware_host.cli import main
from tests.support.card_fights import BADGES, SKILLS


def rule(when, do, **more):
    """A rule; `if_` and `with_` stand for the keys that Python reserves."""
    return {"when": when, "do": do, **{key.rstrip("_"): value for key, value in more.items()}}


def thing(*rules, **more):
    return {"rules": list(rules), **more}


def used(do, **more):
    """A card named A, with one rule for its use."""
    return {"A": thing(rule("used", do, **more))}


def mana(amount):
    return {"stats": {"Mana": amount}}


def has(*cards, skills=SKILLS, **more):
    return {"cards": [*skills, *cards], **more}


def strike(target, bid=1, **more):
    return {"do": "strike", "target": target, "bid": bid, **more}


def shoot(target, bid=1, **more):
    return {"do": "shoot", "target": target, "bid": bid, **more}


def grab(target, bid=1, **more):
    return {"do": "grab", "target": target, "bid": bid, **more}


def use(what, target=None, **more):
    return {"do": "use", "what": what, **({"target": target} if target else {}), **more}


RUN = {"do": "run"}


def does(*actions, **more):
    return {"actions": list(actions), **more}


def dodges(*chips, **more):
    return {"dodge": list(chips), **more}


def fight(*rounds, **parts):
    """Ada, Cy and Bo, who act in that order, with 5 chips each and every skill unless told."""
    characters = [
        {"name": name, "badge": BADGES[name], "chips": 5, **parts.pop(name, has())}
        for name in ("Ada", "Cy", "Bo")
    ]
    return {"rules": "chips", "characters": characters, "rounds": list(rounds), **parts}


def resolved(file):
    """The exit status of `standoff resolve --json`, and all that it printed."""
    printed = StringIO()
    with TemporaryDirectory() as folder, redirect_stdout(printed), redirect_stderr(printed):
        path = Path(folder, "fight.json")
        path.write_text(json.dumps(file), "utf-8")
        return main(["resolve", str(path), "--json"]), printed.getvalue()


def check(file, outcomes, **characters):
    """`outcomes` is "refused", or like "hit 2v1, lost / miss": a slash parts the rounds."""
    status, printed = resolved(file)
    assert status == (2 if outcomes == "refused" else 0), printed
    if outcomes == "refused":
        return
    result = json.loads(printed)
    line = "{outcome} {bid}v{dodge}" if any(map(str.isdigit, outcomes)) else "{outcome}"
    told = " / ".join(
        ", ".join(
            line.format(**each) if each["outcome"] in ("hit", "miss") else each["outcome"]
            for each in actions
        )
        for actions in result["rounds"]
    )
    assert told == outcomes, told
    for name, expected in characters.items():
        found = {key: result["characters"][name][key] for key in expected}
        assert found == expected, (name, found)
