"""The chip rules again, written straight down the page, as an oracle for generated fights.

It shares no code with the rules core. It invents a legal fight file as it referees it.
"""

CARDS = ["Firearms", "Brawling", "Martial Arts", "Grab", "Don't Mess With the School-Marm"]
CARDS += ["Quick-draw", "Dodge", "Extra Tough", "X-Ray Vision"]


def invent(chance):
    """A fight file, and the result that it must give."""
    settings = {
        "escape": chance.choice(["end_of_round", "own_turn"]),
        "require_gun": chance.random() < 0.3,
    }
    cast = [
        {
            "name": f"P{number}",
            "badge": f"{badge:04}",
            "chips": chance.randint(0, 7),
            "cards": [card for card in CARDS if chance.random() < 0.5],
            "items": [item for item in ("Ruler", "Six-gun") if chance.random() < 0.6],
            "wounds": chance.choice([0, 0, 1, 3, 4]) if number else 0,
            "joins": chance.choice([1, 1, 1, 2, 3]) if number > 1 else 1,
        }
        for number, badge in enumerate(chance.sample(range(1, 9999), chance.randint(2, 6)))
    ]
    referee = Referee(chance, settings, cast)
    rounds, results = [], []
    while not referee.over and len(rounds) < 5:
        plans, result = referee.round(len(rounds) + 1)
        rounds.append(plans)
        results.append(result)
    characters = {n: {"wounds": referee.wounds[n], "state": referee.state(n)} for n in referee.cast}
    file = {"rules": "chips", "settings": settings, "characters": cast, "rounds": rounds}
    return file, {"rounds": results, "characters": characters, "over": referee.over}


class Referee:
    def __init__(self, chance, settings, cast):
        self.chance, self.settings = chance, settings
        self.cast = {c["name"]: c for c in sorted(cast, key=lambda c: c["badge"], reverse=True)}
        self.wounds = {name: c["wounds"] for name, c in self.cast.items()}
        self.gone = {}
        self.over = False

    def limit(self, name):
        return 4 + ("Extra Tough" in self.cast[name]["cards"])

    def state(self, name):
        return self.gone.get(name) or ("down" if self.wounds[name] >= self.limit(name) else "up")

    def has(self, name, thing, action):
        owned = self.cast[name]["cards"] + self.cast[name]["items"]
        return thing in owned and thing not in action.get("withhold", [])

    def skilled(self, name, action):
        def has(thing):
            return self.has(name, thing, action)

        hands = has("Brawling") or has("Martial Arts")
        return {
            "shoot": has("Firearms"),
            "strike": hands or (has("Don't Mess With the School-Marm") and has("Ruler")),
            "grab": hands or has("Grab"),
        }[action["do"]]

    def declare(self, name, present):
        if self.chance.random() < 0.15:
            return [{"do": "run", "abort": self.chance.random() < 0.2}]
        actions = []
        owned = self.cast[name]["cards"] + self.cast[name]["items"]
        for _ in range(self.chance.choice([0, 1, 1, 1, 2, 3])):
            target = self.chance.choice([other for other in present if other != name])
            up = self.state(target) == "up"
            action = {
                "do": self.chance.choice(["shoot", "strike", "grab"]) if up else "kill",
                "target": target,
                "abort": self.chance.random() < 0.15,
                "withhold": [thing for thing in owned if self.chance.random() < 0.1],
                "bid": 50,  # Replaced if it is ever asked for.
            }
            unarmed = self.settings["require_gun"] and not self.has(name, "Six-gun", action)
            if not (action["do"] == "shoot" and unarmed):
                actions.append(action)
        return actions

    def round(self, number):
        present = [n for n, c in self.cast.items() if c["joins"] <= number and n not in self.gone]
        plans = {
            name: {"actions": self.declare(name, present) if self.state(name) == "up" else []}
            for name in present
        }
        self.left = {name: self.cast[name]["chips"] for name in present}
        self.dodge = dict.fromkeys(present, 0)
        self.holders = {name: [] for name in present}
        self.runners = []
        result = []
        for quick in (True, False):
            for name in present:
                actions = [
                    a
                    for a in plans[name]["actions"]
                    if (a["do"] == "shoot" and self.has(name, "Quick-draw", a)) == quick
                ]
                result += self.turn(name, actions, plans)
        escaped = [n for n in self.runners if self.state(n) == "up" and not self.held(n)]
        self.gone |= dict.fromkeys(escaped, "fled")
        remaining = [name for name in present if name not in self.gone]
        self.over = (
            all(a["do"] == "run" for plan in plans.values() for a in plan["actions"])
            or len(remaining) < 2
            or all(self.state(name) == "down" for name in remaining)
        )
        return plans, result

    def held(self, name):
        return any(self.state(holder) == "up" for holder in self.holders[name])

    def void(self, action):
        if action["do"] == "run":
            return False
        return self.state(action["target"]) != ("down" if action["do"] == "kill" else "up")

    def turn(self, name, actions, plans):
        lines = [{"actor": name} | {k: a[k] for k in ("do", "target") if k in a} for a in actions]
        if self.state(name) != "up":
            return [line | {"outcome": "lost"} for line in lines]
        early = ["void" if self.void(a) else "aborted" if a["abort"] else "" for a in actions]
        attacks = [
            a
            for a, e in zip(actions, early, strict=True)
            if not e and a["do"] not in ("run", "kill")
        ]
        for action in attacks:
            action["bid"] = self.spend(name) if self.skilled(name, action) else 0
        for target in dict.fromkeys(action["target"] for action in attacks):
            added = self.spend(target) if "Dodge" in self.cast[target]["cards"] else 0
            plans[target].setdefault("dodge", []).append(added)
            self.dodge[target] += added
        return [
            line | ({"outcome": outcome} if outcome else self.resolve(name, action))
            for line, action, outcome in zip(lines, actions, early, strict=True)
        ]

    def spend(self, name):
        chips = self.chance.randint(0, self.left[name])
        self.left[name] -= chips
        return chips

    def resolve(self, name, action):
        do, target = action["do"], action.get("target")
        if self.void(action):
            return {"outcome": "void"}
        if do == "run" and self.settings["escape"] == "end_of_round":
            self.runners.append(name)
            return {"outcome": "runs"}
        if do in ("run", "kill"):
            if self.held(name):
                return {"outcome": "stopped"}
            self.gone[target or name] = "dead" if target else "fled"
            return {"outcome": "killed" if target else "runs"}
        hit = action["bid"] > self.dodge[target]
        if hit and do == "grab":
            self.holders[target].append(name)
        elif hit:
            wounds = 4 if do == "shoot" or self.has(name, "Martial Arts", action) else 1
            self.wounds[target] = min(self.limit(target), self.wounds[target] + wounds)
        return {
            "outcome": "hit" if hit else "miss",
            "bid": action["bid"],
            "dodge": self.dodge[target],
        }
