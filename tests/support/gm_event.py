"""An event with one of everything that a GM can change."""

from tests.support.journals import small_event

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


RULED_SETTINGS = f"""
event_rules = [{{ when = "killed", do = "give", what = "Haunted" }}]
{SETTINGS}
[envelopes.Will]
text = "{ENVELOPE_TEXT}"
gives = ["Locket"]

[stats.Dollars]
default = 10
most = 500
transferable = true

[signs.Well]
text = "Cold and deep."
uses = 1

[conditions.Poisoned]
minutes = 10
rules = [{{ when = "every", about = 3, do = "wound" }}]

[conditions.Haunted]
text = "{MARKUP_NAME}"
known = "gm"

[cards."Second Wind"]
uses = 1
rules = [{{ when = "downed", do = "wake" }}]

[cards.Sawbones]
heals = 1
cooldown_minutes = 30

[items.Derringer]
weapon = "gun"
wounds = 2
uses = 2

[items.Locket]
rules = [
    {{ when = "gained", do = "add", what = "Dollars", amount = 5 }},
    {{ when = "lost", do = "wound" }},
]

"""

RULED_ROSTER = """Name,Badge,Chips,Cards,Items,Envelopes,Reason
Annie,3522,5,Second Wind; Sawbones,Derringer,Letter,
Sherry,4196,5,,,,
Wyatt,11,,,,,2
"""


def ruled_event(folder):
    return gm_event(folder, RULED_ROSTER, RULED_SETTINGS)


def gm_event(folder, roster=ROSTER, settings=SETTINGS):
    return small_event(folder, roster, settings=settings)
