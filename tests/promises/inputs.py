"""Seeded files that use only what the first release knew. Some break a rule, on purpose."""

import csv
import io

from tests.support.chips_by_the_book import CARDS, invent

ABILITIES = ("Resist", "React", "Firearms", "Endure", "Intimidate", "Cold Blood")
SECRETS = ("Authority", "Ice Cold Stare", "Maverick", "Misdirection", "Quick Draw")
POOLS = ("Vigor", "Instinct", "Reason")
_ATTACKS = ("shoot", "strike", "grab")
_CHECKS = ("look", "draw", "shot", "hit")


def some(chance, among, odds=0.4):
    kept = [each for each in among if chance.random() < odds]
    return {key: among[key] for key in kept} if isinstance(among, dict) else kept


def fight(chance):
    """A legal one, into which half the time come cards and items of its own."""
    file, _ = invent(chance)
    if chance.random() < 0.5:
        return file
    file |= _definitions(chance)
    del file["rounds"][chance.randint(1, 2) :]
    for each in file["characters"]:
        each["cards"] += some(chance, list(file["cards"]))
        each["items"] += some(chance, list(file["items"]))
    for character in file["characters"]:
        for plans in file["rounds"]:
            for action in plans.get(character["name"], {}).get("actions", ()):
                if action["do"] in _ATTACKS and not action.get("bid"):
                    action["withhold"] = some(chance, character["cards"] + character["items"], 0.2)
    return file


def _definitions(chance):
    def card():
        keys = {
            "needs_item": chance.choice(["Ruler", "Knife"]),
            "chips_count_for": some(chance, [*_ATTACKS, "dodge"]),
            "extra_strike_wounds": chance.randint(0, 2),
            "extra_shoot_wounds": chance.randint(0, 2),
            "acts_first": some(chance, _ATTACKS),
            "extra_wound_limit": chance.randint(0, 2),
            "heals": 1,
        }
        return some(chance, keys)

    def item():
        keys = {"extra_wound_limit": chance.randint(0, 2), "transferable": False}
        weapon = {"weapon": chance.choice(["gun", "hand"]), "wounds": chance.randint(1, 3)}
        return some(chance, keys) | (weapon if chance.random() < 0.7 else {})

    return {
        "cards": {"Grit": card(), "Luck": card()},
        "items": {"Knife": item(), "Poncho": item()},
    }


def duel(chance, odds=0.12):
    """`odds` is that of each choice being made."""

    def character(name):
        return {
            "name": name,
            "pools": {pool: chance.randint(3, 9) for pool in POOLS},
            "abilities": {each: chance.randint(0, 4) for each in ABILITIES},
            "secrets": some(chance, SECRETS, 0.85),
            "keys": some(chance, ["Duelist", "Star"]),
            "harm": chance.choices(POOLS, k=chance.choice([0, 0, 1, 4])),
            "coward": chance.choice([0, 0, 2]),
        }

    def choices():
        check = chance.choice(_CHECKS)
        every = {
            **dict.fromkeys(("stare", "misdirect", "brand_coward"), True),
            "chain": chance.sample(["Intimidate", "Cold Blood"], chance.randint(1, 2)),
            "shame": chance.randint(1, 2),
            "buy": {check: chance.randint(1, 2)},
            "buy_after": {chance.choice(_CHECKS): 1},
            "authority": ["look"],
            "harm_pool": chance.choice(POOLS[1:]),
            "maverick": {chance.choice(["give", "take"]): check},
            "quick_draw": chance.randint(1, 3),
            "walk_away": chance.choice(["look", "draw", "care", "shot"]),
        }
        return some(chance, every, odds) | {"care": chance.random() < 0.5}

    names = "Wyatt", "Ringo"
    return {
        "rules": "duel",
        "settings": some(chance, {"failed_support": "nothing", "tied_draw": "challengee"}),
        "characters": list(map(character, names)),
        "choices": {name: choices() for name in names},
        "dice": {name: "".join(chance.choices("+0-", k=90)) for name in names},
    }


def roster(chance):
    def listed(among):
        return chance.choice([", ", "; ", "\n"]).join(some(chance, among, 0.3))

    cells = {
        ("Badge", "Badge number", "Number"): lambda: chance.choice(["", chance.randint(1, 9999)]),
        ("Keywords",): lambda: listed(["Tall", "Lawman", "Stranger"]),
        ("Age", "Apparent age"): lambda: chance.choice(["", "30", "old"]),
        ("NPC", "Is NPC"): lambda: chance.choice(["", "", "x", "no"]),
        ("Role", "Type"): lambda: chance.choice(["", "Sheriff", "NPC"]),
        ("Chips", "Chip count"): lambda: chance.choice(["", "-", 0, 5, "4.0"]),
        ("Cards", "Skills", "Special abilities"): lambda: listed([*CARDS, "Whittling"]),
        ("Items", "Inventory", "Item 1"): lambda: listed(["ruler", "2x Six-gun", "Rope x3"]),
        ("Envelopes", "Contingencies"): lambda: listed(["Will"]),
        ("Vigor", "Vigour"): lambda: chance.choice(["", 2]),
        ("Abilities",): lambda: listed(["React 2", "Cold Blood 1"]),
        ("Resist",): lambda: chance.choice(["", 3]),
        ("Secrets",): lambda: listed(SECRETS),
        ("Keys",): lambda: listed(["Duelist", "Greed"]),
        # Headings that it ignored, some of which mean something now.
        ("Notes", "Conditions", "Stats", "Money", "Picture"): lambda: listed(["Lame", "3"]),
    }
    columns = {chance.choice(headings): cell for headings, cell in some(chance, cells, 0.6).items()}
    text = io.StringIO()
    writer = csv.writer(text, delimiter=chance.choice(",;\t"))
    writer.writerows(some(chance, [["Our cast"], []]))
    writer.writerow([chance.choice(["Name", "character", "Full name"]), *columns])
    for name in ("Ada", "Bart O'Neil", "Zoë", "Фёдор"):
        writer.writerow([name, *(cell() for cell in columns.values())])
    return text.getvalue()
