"""Writes a sample with every kind of fact, move and opening, and what this version says of it.

    python -m tests.formats.write_sample tests/formats/version-3

A sample that has been released is never written again.
"""

import json
import shutil
import sys
import tempfile
from contextlib import closing, suppress
from dataclasses import asdict
from pathlib import Path
from random import Random

from firmware_host.event.folder import load_event
from firmware_host.game.gm.actions import Request, look, perform
from firmware_host.game.gm.steps import undo_step, verdicts
from firmware_host.journal.journal import Journal
from firmware_host.journal.records import Entry
from rules.chips.corrections import Chips
from rules.declaration import stored_facts
from rules.duel.moves import BrandCoward, WalkAway
from rules.duel.sheet_changes import BuyOff, Effect, Harm, Points, Xp
from rules.duel.trading import Trade, Ware
from rules.duel_sheet import Pool
from rules.engine import outside
from rules.engine.game_facts import SetOff
from rules.engine.gathering import Leave
from rules.engine.thing_facts import MessageRead, SwitchedOff, SwitchedOn
from rules.facts import WoundsChanged
from rules.gm.badges import Reissue, WalkIn
from rules.gm.calls import Done, Take
from rules.gm.cards import GiveCard, GiveEnvelope, OpenEnvelope, TakeCard, TakeEnvelope
from rules.gm.clock import SetClock
from rules.gm.documents import GiveDocument, TakeDocument
from rules.gm.health import Kill, KnockDown, Revive, Wake, Wounds
from rules.gm.items import DestroyItem, GiveItem, HideItem, MoveItem
from rules.gm.messages import Tell
from rules.gm.notes import WriteNote
from rules.gm.scenes import Overrule, Undo
from rules.gm.things import ChangeStat, GiveCondition
from rules.scene import Amend, End, Refused, Remove, Stocked, TakeBack
from rules.systems import offers, stored_kinds
from tests.support.crowd import Crowd
from tests.support.gm_game import entry_of
from tests.support.journals import corrections
from tests.support.preparing import standoff
from tests.support.questions import any_answer
from tests.support.table import Table, demo_event, play_worked_example

# These two are stored only for what an older format began.
EVERY_KIND = {*stored_facts().values(), *stored_kinds().values()} - {SetOff, Stocked}
RULED_THINGS = """
[stats.Dollars]
default = 5
transferable = true

[conditions.Poisoned]
minutes = 30
rules = [{ when = "every", about = 10, do = "wound" }]

[cards.Disarm]
rules = [{ when = "used", do = "take", what = "chosen", to = "other" }]

[cards."Last Words"]
states = ["up", "down", "dead"]
rules = [{ when = "downed", do = "add", what = "Dollars", amount = -1 }]

[items.Tonic]
uses = 3
cooldown_minutes = 90
rules = [{ when = "used", do = "limit", amount = 1 }]

[items.Vest]
rules = [{ when = "hit", do = "damage", amount = -1 }]

[cards.Grapple]
obvious = true
seconds = 10
stoppable = true
rules = [{ when = "used", do = "give", what = "Pinned", to = "other" }]

[conditions.Pinned]
while_giver = "up"

[contests.Wager]
attack = ["stake", "d6"]
defend = "stake"
stake = "Dollars"
throw = "rock-paper-scissors"
helpers = "both"
hold_back = true

[documents.Letter]
file = "Letter.md"
given_to = ["Doc"]

[items.Ledger]
cue = "rustle"

[signs.Drawer]
holds = ["Ledger"]

[contests.Jab]
priority = 1
attack = 1
wounds = 1
"""
_EDIT = """
[[event_rules]]
when = "minute"
about = 600
do = "add"
what = "Dollars"
amount = 1
"""
_DUELISTS = ["Wyatt", "Ringo", "Belle", "Doc"]
_PLAYED_BY_HAND = "contest", "melee"
_ANSWERING = Random(0)


def answers(question):
    """Some of the moves that a question leads to. A declaration has too many to list."""
    return [any_answer(question, _ANSWERING) for _ in range(10)]


def tags_held(journal):
    """The journal keeps a tag as the first of each pair."""
    return journal.database.rows(
        "SELECT 'played', json_extract(value, '$[0]') FROM moves, json_each(CAST(played AS TEXT))"
        " UNION SELECT 'fact', json_extract(value, '$[0]')"
        " FROM records, json_each(CAST(body AS TEXT), '$.facts')"
    )


def kinds_held(journal):
    tags = {tag for _, tag in tags_held(journal)}
    return {kind for kind in EVERY_KIND if kind.tag in tags}


class Evening:
    def __init__(self, table):
        self.table = table
        self.chance = Random(1)
        self.game, self.cast = table.station.game, table.station.cast
        self.journal, self.book = table.station.journal, table.event.rulebook

    def gm_corrects(self, kind, name, reason, /, **fields):
        correction = kind(self.table.character(name).id, **fields)
        self.game.commit(entry_of(correction, self.game, reason))

    def gm_asks(self, change):
        # Each evening draws the same numbers, and a request whose id is known does nothing.
        id = f"{self.chance.getrandbits(64):016x}{len(corrections(self.journal)):04}"
        request = Request(id, "GM1", look(self.journal), change, "Slip")
        return perform(self.game, request).record.id

    def everyone_leaves(self):
        self.table.wait(150, step=10)

    def everyone_reads_their_messages(self):
        for each in self.cast.everyone():
            if each.messages:
                self.game.store([MessageRead(each.id, unread.id) for unread in each.messages])

    def play_every_move(self):
        """Takes a kind of move that is not yet held whenever one is on offer."""
        moves = EVERY_KIND & set(stored_kinds().values())
        for _ in range(60):
            held = kinds_held(self.journal)
            if moves <= held:
                return
            Crowd(self.table, 0).mend_everyone()
            one, other, third = map(self.table.character, self.chance.sample(_DUELISTS, 3))
            ways = offers(one, (other,), self.book)
            ways = [each for each in ways if each.id.split()[0] not in _PLAYED_BY_HAND]
            if all(each.__module__ == WalkAway.__module__ for each in moves - held):
                ways = [each for each in ways if each.id.startswith("duel")] or ways
            option = self.chance.choice(ways)
            scene = self.game.start(self.chance.choice(answers(option.then())), {})
            self.table.clock.advance(2)
            for _ in range(60):
                if scene in self.game.sessions:
                    with suppress(Refused):
                        self._move(scene, (other, third), moves - held)
                    held = kinds_held(self.journal)
            if scene in self.game.sessions:
                self.game.end(scene)
        raise SystemExit(f"Never played: {moves - held}")

    def _move(self, scene_id, newcomers, wanted):
        session = self.game.sessions[scene_id]
        scene, someone = session.scene, next(iter(session.characters))
        usual = [move for prompt in session.prompts for move in answers(prompt.question())]
        invited = [
            move
            for each in newcomers
            if each.id not in session.characters and (way_in := scene.invitation(each))
            for move in answers(way_in.option.then())
        ]
        asides = [each for who in session.characters for each in scene.asides(who)]
        unusual = [move for each in asides for move in answers(each.then())]
        unusual += [*invited, *map(TakeBack, scene.locked()), Remove(someone), End("")]
        unusual += filter(None, (prompt.if_absent for prompt in session.prompts))
        if wanted == {BrandCoward}:
            wanted = {BrandCoward, WalkAway}
        if Amend in wanted:
            self.game.commit(entry_of(Chips(someone), self.game, "Found one"))
        elif new := [move for move in usual + unusual if type(move) in wanted]:
            self.game.play(scene_id, self.chance.choice(new))
        elif new := [each for each in verdicts(self.game, scene_id) if type(each.move) in wanted]:
            self.gm_asks(Overrule(scene_id, new[0].id))
        elif invited and len(session.characters) == 1:
            self.game.play(scene_id, invited[0])
        else:
            staying = [move for move in usual if not isinstance(move, WalkAway | Leave)]
            self.game.play(scene_id, self.chance.choice(staying))

    def play_contests(self):
        table = self.table
        self.gm_corrects(GiveCard, "Sherry", "Dealt", name="Grapple")
        sherry, annie, priscilla = map(table.scan, ("Sherry", "Annie", "Priscilla"))
        sherry.choose("Wager", "Annie")
        priscilla.choose("Step in", "Help Annie")
        sherry.choose("Go on"), annie.choose("Go on")
        scene = self.game.session_of(sherry.id).id
        sherry.choose("Rock").bid(0).bid(2)
        annie.choose("Paper").bid(0).bid(1)
        priscilla.bid(0)
        self.gm_asks(Overrule(scene, verdicts(self.game, scene)[0].id))
        for is_stopped in (True, False):
            self.everyone_reads_their_messages()
            table.wait(2)
            sherry.choose("Use a card", "Grapple", "Annie")
            table.wait(11)
            priscilla.scan().choose("Stop it") if is_stopped else sherry.choose("Finish it")
        self.everyone_reads_their_messages()
        table.wait(2)
        (
            sherry.scan().choose("Start a brawl"),
            priscilla.scan().choose("Join"),
            sherry.choose("Ready"),
        )
        for plan in ("Jab", "Do nothing"):
            sherry.choose(plan), priscilla.choose("Do nothing")
        self.everyone_leaves()

    def answer_a_call(self):
        self.everyone_leaves()
        self.everyone_reads_their_messages()
        annie = self.table.scan("Annie").skip_notes().choose("Call a GM")
        self.gm_asks(Take((self.journal.needs()[-1][0],)))
        self.gm_asks(WriteNote(annie.id, "She asked after the letter."))
        self.gm_asks(GiveCondition(annie.id, "Dazed", "You see stars.", 900))
        self.gm_corrects(TakeDocument, "Doc", "Stolen", name="Letter")
        self.gm_corrects(GiveDocument, "Annie", "Stolen", name="Letter")
        self.everyone_leaves()

    def deal_ruled_things(self):
        for name in _DUELISTS:
            for card in ("Disarm", "Last Words"):
                self.gm_corrects(GiveCard, name, "Dealt", name=card)
            self.gm_corrects(GiveItem, name, "Dealt", name="Vest")

    def use_ruled_things(self):
        """Ólafur is left poisoned, with a cooldown running."""
        corrects, smith = self.gm_corrects, "Big Ólafur"
        who = self.table.character(smith).id
        corrects(GiveCondition, "Sherry", "Bad oysters", name="Poisoned", minutes=1)
        corrects(KnockDown, smith, "A kick from a mule")
        corrects(Wake, smith, "A bucket of water")
        corrects(ChangeStat, smith, "Wages", name="Dollars", amount=20)
        corrects(GiveEnvelope, smith, "By post", name="Last Will")
        corrects(TakeEnvelope, smith, "Wrong address", name="Last Will")
        self.gm_corrects(GiveItem, smith, "Bought", name="Tonic")
        tonic = self.table.character(smith).items[-1]
        self.game.store(outside.use(self.game.rules.setting([who]), who, tonic).facts)
        self.game.store([SwitchedOff("7310", "Vest"), SwitchedOff("6604", "Vest")])
        self.game.store([SwitchedOn("7310", "Vest")])
        self.gm_asks(Tell("The train is late."))
        self.everyone_leaves()
        self.everyone_reads_their_messages()
        corrects(GiveCondition, smith, "A rattlesnake", name="Poisoned")

    def use_cards_and_bring_in_extras(self):
        table = self.table
        for name in ("Belle", "Doc"):  # The fights have used theirs up.
            self.gm_corrects(Chips, name, "A good meal", amount=3)
        belle, _, doc = table.scan("Belle").skip_notes(), table.scan("Annie"), table.scan("Doc")
        belle.choose("Use a card", "Pickpocket", "Annie").read()
        doc.choose("Use a card", "Sawbones", "Annie").read()
        table.scan("Madame Zoë").choose("Open it").read()
        table.wait(700, step=50)
        self.everyone_reads_their_messages()
        gang = table.scan("Bandit").bid(2).choose("Start a fight")
        table.scan("Big Ólafur").choose("Join")
        scene = self.game.sessions_played_by(gang.id)[0]
        gang.choose("Ready")
        extra = self.cast.get(scene.played_by(gang.id)[0])
        smith = table.character("Big Ólafur")
        self.game.commit(
            entry_of(MoveItem(smith.id, smith.items[0].id, extra.id), self.game, "Snatched")
        )
        self.game.commit(
            entry_of(MoveItem(extra.id, extra.items[0].id, smith.id), self.game, "Dropped")
        )
        self.game.put_away(scene.id)
        self.everyone_leaves()

    def correct(self):
        corrects, who = self.gm_corrects, self.table.character
        corrects(Wounds, "Jebediah", "Fell off a horse", amount=2)
        undo = self.gm_asks(Undo(self.gm_asks(Kill(who("Sherry").id))))
        self.gm_asks(Undo(self.gm_asks(Undo(undo))))
        corrects(Kill, "Priscilla", "Poisoned")
        corrects(Revive, "Priscilla", "It was only a draught")
        corrects(Kill, "Madame Zoë", "The prophecy")
        corrects(Harm, "Doc", "Bad news", amount=2, pool=Pool.REASON)
        corrects(Harm, "Doc", "A night's sleep", less=True)
        corrects(Points, "Belle", "A long game", less=True, pool=Pool.INSTINCT)
        corrects(Effect, "Belle", "Four aces", name="Lucky", value=2)
        corrects(Xp, "Doc", "Delivered twins", amount=3)
        corrects(BuyOff, "Doc", "Settled down", key="Pioneer")
        corrects(Trade, "Doc", "Practised", ware=Ware.RANK, name="React", xp=5)
        corrects(GiveCard, "Sherry", "Learnt it", name="Sawbones")
        corrects(GiveCard, "Sherry", "Cursed", name="Проклятие", text="Made up on the night")
        corrects(TakeCard, "Annie", "Broken hand", name="Brawling")
        corrects(GiveItem, "Annie", "Found", name="Gold watch", text="It has stopped.")
        corrects(HideItem, "Annie", "In a boot", item=who("Annie").items[-1].id, hidden=True)
        corrects(MoveItem, "Doc", "A gift", item=who("Doc").items[0].id, to=who("Sherry").id)
        corrects(DestroyItem, "Priscilla", "Snapped", item=who("Priscilla").items[0].id)
        corrects(OpenEnvelope, "Doc", "It is time", name="Last Will")
        corrects(Reissue, "Sherry", "Lost")
        for name in ("Drifter", "Mistake"):
            newcomer = WalkIn(name, "Stranger", "20", who("Ringo").id)
            self.game.commit(entry_of(newcomer, self.game, "Came late", self.chance))
        self.gm_asks(Undo(corrections(self.journal)[0][0].id))
        corrects(MoveItem, "Drifter", "A fee", item=who("Drifter").items[0].id, to=who("Doc").id)
        self.gm_asks(Done((self.journal.needs()[0][0],)))

    def move_the_clock_on_and_back(self):
        """Ólafur's poison falls due, and stays due."""
        minutes = self.game.clock.now // 60
        for more in (12, 11):
            self.gm_asks(SetClock(minutes=minutes + more))
            self.table.wait(10)
        self.everyone_reads_their_messages()

    def leave_a_fight_and_a_duel_open(self):
        table = self.table
        table.scan("Doc").skip_notes()
        table.scan("Annie")
        table.player("Doc").choose("Use a card", "Sawbones", "Annie").read()
        self.everyone_leaves()
        self.everyone_reads_their_messages()
        self.gm_asks(Tell("Your forge is on fire.", table.character("Big Ólafur").id))
        jebediah, priscilla = table.start_fight("Jebediah", "Priscilla")
        jebediah.choose("Do nothing")
        undo_step(self.game, self.game.session_of(jebediah.id).id)
        table.wait(2)
        jebediah.choose("Shoot", "Priscilla")
        priscilla.choose("Do nothing").bid(2)
        wyatt, ringo = table.scan("Wyatt"), table.scan("Ringo").skip_notes()
        table.load_dice("+0- ++0 000 --+")
        wyatt.choose("Challenge", "Call them out")
        ringo.choose("Accept")
        duel = self.game.session_of(wyatt.id).id
        while not any(beat.dice for beat in self.journal.story(duel)):
            asked = next(each for each in (wyatt, ringo) if each.id in self.game.duties())
            asked.choose(asked.options[0])


def what_it_says(table):
    """In plain values, for a later version to be compared with."""
    journal, cast, game = table.station.journal, table.station.cast, table.station.game
    marks = journal.recent_scenes(None)
    members = [member.id for mark in marks for member in mark.members]
    ids = dict.fromkeys((*(each.id for each in cast.everyone()), *members))
    return {
        "characters": {who: asdict(cast.get(who)) for who in ids},
        "badges": {
            each.id: table.event.badges.text(each.id, cast.edition(each.id))
            for each in cast.everyone()
        },
        "stories": {mark.id: list(map(asdict, journal.story(mark.id))) for mark in marks},
        "corrections": [
            [record.id, record.entry.correction, record.entry.reason, undone]
            for record, undone in corrections(journal)
        ],
        "clock": game.clock.now // 60,
        "queue": [[id, need.who, need.need, need.text] for id, need in journal.needs()],
        "open": {
            each.id: {
                "asked": [prompt.who for prompt in each.prompts],
                "locked": each.scene.locked(),
            }
            for each in game.sessions.values()
        },
    }


def run(*words):
    ran = standoff(*words)
    assert ran.status == 0, ran.err
    return ran.out


def write(sample, scratch):
    folder = demo_event(scratch / "event", things=RULED_THINGS)
    (folder / "Letter.md").write_text("# Dear Doc\n\nCome *alone*.\n", "utf-8")
    with (folder / "roster.csv").open("a", encoding="utf-8") as roster:
        roster.write("Undertaker,,,,,1,,,,,,,,,\n")
    with closing(Table(folder)) as table:
        play_worked_example(table)
        Evening(table).gm_corrects(Reissue, "Doc", "Lost")
    run("new-run", folder)
    run("pack", folder, "-o", sample / "event.standoff")

    # Another station wounds Annie meanwhile, which is a conflict.
    run("load", sample / "event.standoff", scratch / "jail")
    with closing(Journal(load_event(scratch / "jail"), "Jail")) as jail:
        jail.append(Entry((WoundsChanged("3522", 1, 5),)))
    with closing(Table(folder)) as table:
        evening = Evening(table)
        table.set_clock(minutes=60)
        evening.play_contests()
        evening.deal_ruled_things()
        evening.play_every_move()
        Crowd(table, 0).mend_everyone()
        evening.everyone_leaves()
        evening.everyone_reads_their_messages()
        for name in _DUELISTS:  # Some have been disarmed of all that they had.
            evening.gm_corrects(GiveItem, name, "A round", name="Whiskey")
        evening.gm_corrects(Wounds, "Annie", "A stampede", amount=3)
        evening.use_cards_and_bring_in_extras()
        evening.correct()
        evening.use_ruled_things()
        evening.answer_a_call()
    run("merge", folder, scratch / "jail")
    with (folder / "event.toml").open("a", encoding="utf-8") as settings:
        settings.write(_EDIT)
    with closing(Table(folder)) as table:
        Evening(table).move_the_clock_on_and_back()
        Evening(table).leave_a_fight_and_a_duel_open()
        missing = EVERY_KIND - kinds_held(table.station.journal)
        assert not missing, missing
        said = what_it_says(table)
    said["export"] = json.loads(run("export", folder, "--json"))
    said["archive"] = json.loads(run("export", folder / "archive/run-1", "--json"))
    (sample / "said.json").write_text(json.dumps(said, ensure_ascii=False) + "\n", "utf-8")

    run("backup", folder, "-o", sample / "backup.zip")
    for backups in folder.rglob("backups"):
        for earlier in sorted(backups.iterdir())[:-1]:
            earlier.unlink()
    left_out = shutil.ignore_patterns("*.lock", "*-wal", "*-shm")
    shutil.copytree(folder, sample / "event", ignore=left_out)


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        write(Path(sys.argv[1]), Path(scratch))
