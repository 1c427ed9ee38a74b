"""An event with one of everything that a GM can change."""

from firmware_host.event.folder import load_event
from tests.support.journals import KEY

SHERRY, ANNIE, JEB, WYATT, RINGO, MARKUP = "4196", "3522", "299", "11", "12", "13"
PASSPHRASE = "tumbleweed café"
ENVELOPE_TEXT = "You buried the gold yourself"
MARKUP_NAME = "<img src=x onerror=alert(1)>"

SETTINGS = f"""
name = "Dry <b>Gulch</b>"
passphrase = "{PASSPHRASE}"

[envelopes.Letter]
text = "{ENVELOPE_TEXT}"
"""

ROSTER = f"""Name,Badge,Keywords,Chips,Cards,Items,Envelopes,Reason,Abilities,Keys
Sherry,4196,,5,Martial Arts; Dodge,,,,,
Annie,3522,Outlaw,5,Brawling; Dodge; Firearms; Extra Tough,Six-gun,Letter,,,
Jébediah,0299,,6,Firearms,Six-gun,,,,
Wyatt,11,,,,,,2,React 2,Pioneer; Duelist
Ringo,12,,,,,,3,Firearms 3,
{MARKUP_NAME},13,<script>alert(2)</script>,3,,,,,,
"""


def gm_event(folder, roster=ROSTER, settings=SETTINGS):
    folder.mkdir(parents=True)
    (folder / "event.toml").write_text(settings, encoding="utf-8")
    (folder / "roster.csv").write_text(roster, encoding="utf-8")
    (folder / "secret.key").write_text(KEY)
    return load_event(folder)
