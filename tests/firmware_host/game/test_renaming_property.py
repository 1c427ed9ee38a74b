"""Renaming or renumbering anything, at any moment, changes nothing but the name or number.

Two stations play one seeded game. One has its files edited, and must stay the other's double.
"""

import os
import re
from contextlib import closing, suppress
from dataclasses import replace
from random import Random

import pytest

from firmware_host.errors import UserError
from firmware_host.game.deadlines import Deadlines
from firmware_host.game.printed import Printed
from firmware_host.problems import Code
from rules.engine import outside
from rules.gm.cards import GiveCard, GiveEnvelope, OpenEnvelope, TakeCard
from rules.gm.clock import SetClock
from rules.gm.health import Wounds
from rules.gm.items import GiveItem
from rules.gm.things import ChangeStat, GiveCondition
from rules.scene import Refused, Roll
from tests.support.gm_game import BareStation
from tests.support.preparing import standoff, write_event
from tests.support.questions import any_answer
from tests.support.random_cards import STATS, random_cards
from tests.support.seeds import seeds

PEOPLE = "Abigail", "Bartholomew", "Cornelia", "Desmond"
KINDS = "cards", "items", "conditions", "envelopes"
STEPS = 40


class Files:
    """Goes by the first names, and writes the files with today's."""

    def __init__(self, seed):
        self.chance = chance = Random(seed)
        self.made = made = random_cards(seed, each=4, names=PEOPLE[:2])
        self.kinds = [*(getattr(made, kind) for kind in KINDS), made.signs, [*STATS], PEOPLE]
        self.names = {name: name for kind in self.kinds for name in kind}
        self.numbers = {name: 100 * (place + 1) + 1 for place, name in enumerate(PEOPLE)}
        self.was = {}
        self._fresh = (f"Zq{letter}{other}x" for letter in "ABCDEFGH" for other in "bcdfghjklm")
        self._rows = {
            name: [str(chance.randint(2, 6)), str(chance.randrange(10))]
            + ["; ".join(held) for held in made.holdings(chance).values()]
            for name in PEOPLE
        }

    def write(self, folder):
        lines = [f"Name,Badge,Was,Chips,{self.today('Mana')},{','.join(KINDS)}"]
        for name, cells in self._rows.items():
            known = self.names[name], str(self.numbers[name]), self.was.get(name, "")
            lines.append(",".join((*known, *map(self.today, cells))))

        def heading(found):
            was = f'\nwas = "{self.was[found[2]]}"' if found[2] in self.was else ""
            return f'[{found[1]}."{found[2]}"]{was}'.replace("was = ", "was=\0")

        text = re.sub(r'(?m)^\[(\w+)\."?([\w ]+)"?\]', heading, self.made.toml)
        kept = [line if "\0" in line else self.today(line) for line in text.split("\n")]
        return write_event(folder, "\n".join(lines), "\n".join(kept).replace("\0", ""))

    def today(self, text):
        return re.sub("|".join(self.names), lambda found: self.names[found[0]], text)

    def at_first(self, text):
        first = {now.casefold().replace(" ", ""): name for name, now in self.names.items()}
        pattern = "|".join(each.replace(" ", " ?") for each in self.names.values())
        key = lambda found: first[found[0].casefold().replace(" ", "")]  # noqa: E731
        return re.sub(pattern, key, text, flags=re.IGNORECASE)

    def edit(self, keeps_the_order):
        """Gives the `was` keys that would settle it. Only a swap of names has them at once."""
        chance, before = self.chance, dict(self.names)
        self.was = {}
        for kind in chance.sample(self.kinds, chance.randint(1, 3)):
            one, other = chance.sample([*kind], 2)
            if chance.random() < 0.25 and not (keeps_the_order and kind is PEOPLE):
                self.names[one], self.names[other] = before[other], before[one]
                self.was |= {one: before[one], other: before[other]}
            else:
                self.names[one] = next(self._fresh)
        same = [name for name in PEOPLE if self.names[name] == before[name]]
        one, other = chance.sample(same, 2)
        if keeps_the_order:
            self.numbers[one] += 1
        elif chance.random() < 0.5:
            self.numbers[one], self.numbers[other] = self.numbers[other], self.numbers[one]
        return {name: old for name, old in before.items() if self.names[name] != old}


class Evening:
    def __init__(self, folder, files, seed):
        self.files, self.chance = files, Random(seed)
        self.station = BareStation(files.write(folder))
        self.ids, self.minutes = list(self.station.event.cast), 0

    def close(self):
        self.station.close()

    def play(self, may_fight):
        station, pick = self.station, self.chance.choice
        who, other = self.chance.sample(self.ids, 2)
        with suppress(Refused):
            if session := next(iter(station.game.sessions.values()), None):
                self._answer(session, pick(session.prompts))
            elif may_fight and self.chance.random() < 0.1:
                self._start_a_fight(who, other)
            else:
                pick([self._use, self._use, self._trade, self._correct, self._wait])(who, other)

    def _start_a_fight(self, who, other):
        station = self.station
        if station[who].is_up and station[other].is_up:
            scene_id = station.game.start(station.opening(who), {})
            if invitation := station.game.sessions[scene_id].scene.invitation(station[other]):
                station.game.play(scene_id, invitation.option.then())

    def _answer(self, session, prompt):
        if isinstance(prompt, Roll):
            move = prompt.showing([self.chance.choice(prompt.die.faces)] * prompt.dice)
        else:
            move = any_answer(prompt.question(), self.chance)
        self.station.game.play(session.id, move)

    def _use(self, who, other):
        game = self.station.game
        thing = self.chance.choice([*outside.usable(self.station[who]), *game.cast.rulebook.signs])
        setting = game.rules.setting([who, other])
        if options := outside.ways_to_use(setting, who, thing).options:
            game.store(self.chance.choice(options).then().facts)

    def _trade(self, who, other):
        game = self.station.game
        game.store(outside.meet(game.rules.setting([who, other]), who).facts)
        for item in self.station[who].items[:1]:
            setting = game.rules.setting([who, other])
            game.store(outside.move_item(setting, item, who, other, "give").facts)
        setting = game.rules.setting([who, other])
        game.store(outside.move_money(setting, self.files.names["Mana"], 1, who, other).facts)

    def _correct(self, who, _):
        made, pick = self.files.made, self.chance.choice
        change, names = pick(
            [
                *((each, made.cards) for each in (GiveCard, TakeCard)),
                *((each, made.envelopes) for each in (GiveEnvelope, OpenEnvelope)),
                *((GiveItem, made.items), (GiveCondition, made.conditions), (ChangeStat, [*STATS])),
            ]
        )
        self.station.do(change(who, self.files.names[pick(names)]))

    def _wait(self, who, _):
        self.minutes += self.chance.randint(1, 3)
        self.station.do(SetClock(False, self.minutes))
        deadlines = Deadlines(self.station.game)
        while deadlines.has_chores:
            deadlines.do_a_chore()
        if self.station[who].wounds:
            self.station.do(Wounds(who, -1))

    def state(self):
        """All that the cast holds and every printed code gives, in the first names."""
        station, event = self.station, self.station.event
        printed = Printed(station.journal, station.cast)
        sheets = [
            replace(
                each,
                badge="",
                messages=len(each.messages),
                switched_off=sorted(map(self.files.at_first, each.switched_off)),
            )
            for each in station.cast.everyone()
        ]
        codes = [
            *(printed.sign(event.badges.thing_code("sign", code)) for code in ("signa", "signb")),
            *(printed.item(code) for code in self.item_codes),
        ]
        fights = [(each.id, len(each.prompts)) for each in station.game.sessions.values()]
        # An id has the name of the day on which it was made.
        told = re.sub(r"(id='\d+/)[^']*(/\d+')", r"\1\2", repr([*sheets, *codes, fights]))
        return self.files.at_first(told).split(", ")


def edit(evening, laptop, keeps_the_order):
    """At the station or by a pack. It is told what `was` what only if it asks."""
    files, station = evening.files, evening.station
    settling = files.edit(keeps_the_order)
    station.close()
    for is_settled in (False, True):
        files.was |= settling if is_settled else {}
        if laptop:
            assert standoff("pack", files.write(laptop), "-o", laptop / "a.pack").status == 0
            if (ran := standoff("load", laptop / "a.pack", station.folder)).status == 0:
                station.start()
                return
            assert "was played hangs on that" in ran.err and not is_settled
            continue
        files.write(station.folder)
        try:
            station.start()
        except UserError as error:
            assert {each.code for each in error.problems} == {Code.UNSETTLED} and not is_settled
            station.close()
        else:
            return


@pytest.mark.parametrize("seed", seeds(4))
def test_a_new_name_or_number_changes_nothing_else(tmp_path, seed, monkeypatch):
    # The higher number acts first, so numbers change places only in a game without fights.
    has_fights, chance = seed % 4 != 3, Random(seed)
    with (
        closing(Evening(tmp_path / "plain", Files(seed), seed)) as plain,
        closing(Evening(tmp_path / "edited", Files(seed), seed)) as edited,
    ):
        laptop = edited.files.write(tmp_path / "laptop") if seed % 2 else None
        assert not laptop or standoff("check", laptop).status == 0
        event = plain.station.event
        plain.item_codes = edited.item_codes = [*map(event.item_code, event.items.values())]
        moments = chance.sample(range(STEPS), 3)
        for step in range(STEPS):
            if step in moments:
                plain.station.restart()
                edit(edited, laptop, has_fights)
            for evening in (plain, edited):
                with monkeypatch.context() as patch:
                    patch.setattr(os, "urandom", Random(f"{seed} {step}").randbytes)
                    evening.play(has_fights)
            if step in moments or step == STEPS - 1:
                assert edited.state() == plain.state(), step
        cast = edited.station.cast
        assert [
            cast.with_number(str(each)).id for each in edited.files.numbers.values()
        ] == plain.ids
