"""A few players who try out cards at the wire-level table, with the clock running and no GM."""

from collections import defaultdict

from firmware_host.event.checking.card_warnings import card_warnings
from firmware_host.table.views import GiveNumber, Mode, PickOne
from rules.rulebook import find
from tests.support import hands
from tests.support.card_fights import BADGES, SKILLS, holder, rulebook
from tests.support.preparing import write_event
from tests.support.table import Table

_HARMLESS = "End the fight", "Do nothing"


def roster(toml, holding):
    book, rows = rulebook(toml), []
    for name, held in ({"Ada": "", "Bo": ""} | holding).items():
        entry = holder(name, held, book)
        stats = entry.pop("stats", {})
        rows.append(
            {k: ";".join(v) if isinstance(v, list) else v for k, v in entry.items()} | stats
        )
    columns = list({column: None for row in rows for column in row})
    header = (each.replace("wounds", "starting wounds") for each in columns)
    lines = [header, *([str(row.get(each, "")) for each in columns] for row in rows)]
    return "\n".join(map(",".join, lines))


class Rehearsal:
    """`standoff check` must find nothing wrong with the cards. `menus` are those of fights."""

    def __init__(self, folder, toml, holding):
        self.table = Table(write_event(folder, roster(toml, holding), toml))
        event = self.table.event
        assert [each for each in event.warnings if "wound limit" not in each.cause] == []
        assert card_warnings(event.rulebook, event.cast.values()) == []
        self.table.set_clock()
        self._read, self.menus = defaultdict(str), defaultdict(list)

    def __getitem__(self, name):
        return self.table.character(name)

    def has(self, name):
        held = self[name]
        things = (*held.conditions, *held.cards, *held.items)
        return [each.name for each in things if each.name not in SKILLS]

    def at(self, name):
        """At their own first menu, having read all that waited for them."""
        player = self.table.scan(name)
        for _ in range(10):
            if getattr(self._question(self._reading(name)).form, "kind", "") == "home":
                return player
            player.press("*")
        raise AssertionError(player.text)

    def told(self, name):
        """What they have read since this was last asked."""
        self.at(name)
        return self._read.pop(name, "")

    def do(self, name, *labels):
        self.at(name).choose(*labels)
        return self._reading(name)

    def use(self, name, thing, target="Use it"):
        if target in BADGES:
            self.at(target)
        self.do(name, "Use a card", thing, target)

    def refusal(self, name, thing):
        return self.at(name).choose("Use a card", thing).read()

    def scan(self, name, thing, *labels):
        """A sign, or an item's card."""
        event, player = self.table.event, self.at(name)
        sign, item = find(thing, event.rulebook.signs), find(thing, event.items.values())
        self.table.scan_text(event.sign_code(sign) if sign else event.item_code(item))
        if "Whose card?" in player.text:
            player.choose("It was me")
        self._reading(name)
        player.choose(*labels)
        self._reading(name)

    def wait(self, minutes):
        self.table.set_clock(self.table.station.game.clock.now / 60 + minutes)
        self.table.wait(2)

    def start_fight(self, *names, label="Start a fight"):
        for name in names:
            self.at(name)
        first = next(name for name in names if self[name].is_up)
        self.do(first, label)
        for name in names:
            if name != first:
                self.at(name).choose("Join")
        self.table.player(first).choose("Ready")

    def fight(self, **answers):
        """Each gives their answers in order, such as "Strike, Bo, 3", and then does nothing."""
        table = self.table
        plans = {
            name: [word for word in plan.split(", ") if word]
            for name, plan in ({"Ada": "", "Bo": ""} | answers).items()
        }
        self.start_fight(*plans)
        for _ in range(60):
            asked = [name for name in plans if self._reading(name).mode is Mode.ASKED]
            if not table.station.game.sessions:
                break
            self._answer(asked[0], plans[asked[0]])
        assert not table.station.game.sessions and not any(plans.values()), plans

    def contest(self, by, contest, target="Try it", *, joining=(), **answers):
        """Each of `joining` is a name, and what they choose to step in."""
        for name in filter(None, (target in BADGES and target, *(each[0] for each in joining))):
            self.at(name)
        self.at(by).choose(contest, target)
        for name, *labels in joining:
            self.table.player(name).choose(*labels)
        self.play_out(**answers)

    def play_out(self, **answers):
        """Each gives their answers as they are asked, and time passes while nobody has one."""
        table, plans = self.table, {name: plan.split(", ") for name, plan in answers.items()}
        for _ in range(200):
            if not (duties := table.station.game.duties()):
                break
            ready = (n for n in plans if plans[n] and self[n].id in duties and self._fits(n, plans))
            if name := next(ready, None):
                self._answer(name, plans[name])
            else:
                table.wait(2, step=2)
        assert not table.station.game.sessions and not any(plans.values()), plans

    def _fits(self, name, plans):
        player, word = self._reading(name), plans[name][0]
        form = self._question(player).form
        if isinstance(form, GiveNumber):
            return word.isdigit()
        return isinstance(form, PickOne) and any(o.startswith(word) for o in player.options)

    def load_dice(self, *faces):
        self.table.dice.next_numbers = list(faces)

    def _answer(self, name, plan):
        player = self.table.player(name)
        if isinstance(self._question(player).form, GiveNumber):
            player.bid(int(plan.pop(0)) if plan and plan[0].isdigit() else 0)
            return
        self.menus[name].append(player.options)
        if plan and any(label.startswith(plan[0]) for label in player.options):
            player.choose(plan.pop(0))
            if plan and self.table.aiming[player.id].is_done(plan[0], self.table.station):
                plan.pop(0)
        else:
            player.choose(next((o for o in player.options if o in _HARMLESS), player.options[0]))

    def _question(self, player):
        return self.table.station.view(player.seat).question

    def _reading(self, name):
        player = self.table.player(name)
        while not isinstance(
            self._question(player.ready()).form, PickOne | GiveNumber
        ) and hands.key_for(player.screen, "next", "done"):
            self._read[name] += player.read() + " "
        return player
