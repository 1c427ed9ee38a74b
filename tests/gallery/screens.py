"""Every kind of screen, as it comes off the bus while the demo's cast plays."""

import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from firmware_host.inputs import TABLE, Part
from firmware_host.table.reports import Network
from tests.gallery.sheet import save_screens
from tests.support.builds import FOUR_BUTTON_SEATS, TWO_SEATS, expander_seats
from tests.support.table import Player, Table, demo_event

LONG_NAMES = """Name,Badge,Chips,Cards
Maximiliana Featherstonehaugh,1,5,Firearms
Жанна Петровна Ковалевская,2,5,Firearms
Ελένη Παπαδοπούλου,3,5,Firearms
Żółć Őrsége-Åström,4,5,Firearms
John Smith,5,5,Firearms
John Smith,6,5,Firearms
The Sundance Kid,7,5,Firearms
Señor Muñoz,8,5,Firearms
"""


@contextmanager
def album(name, station_file=None, **event):
    with tempfile.TemporaryDirectory() as folder:
        table = Table(demo_event(Path(folder, "event"), **event), station_file)
        shots = []

        def snap(caption, whose):
            shots.append((caption, table.wires.picture(getattr(whose, "seat", whose))))

        with closing(table):
            yield table, snap
        save_screens(name, shots)


def fight():
    with album("screens-fight") as (table, snap):
        snap("A free panel", 1)
        sherry = table.scan("Sherry")
        snap("The table screen, after a scan", TABLE)
        snap("Your own menu", sherry)
        sherry.choose("Start a fight")
        snap("Gathering", sherry)
        annie, priscilla, jebediah = [
            table.scan(name).choose("Join") for name in ("Annie", "Priscilla", "Jebediah")
        ]
        snap("The starter says when all are in", sherry)
        sherry.choose("Ready")
        snap("Initiative", annie)
        jebediah.choose("Grab", "Priscilla")
        snap("A declaration, on the other panels", annie)
        snap("Your move", priscilla.ready())
        priscilla.choose("Strike", "Jebediah")
        snap("The target", annie.choose("Strike"))
        annie.choose("Priscilla")
        snap("Waiting for the others", priscilla.ready())
        sherry.choose("Strike", "Annie")
        snap("A bid", sherry.ready().press("4"))
        snap("A Dodge that is too high", annie.ready().press("9", "#"))
        snap("Locked in", sherry.press("#"))
        snap("The menu behind the back key", sherry.press("*"))
        snap("Your chips, on request", sherry.choose("My sheet"))
        sherry.press("*", "*")
        annie.bid(0)
        snap("The reveal", sherry)
        annie.bid(5)
        table.wait(70)
        snap("The countdown", priscilla)
        table.wait(25)
        snap("Skipped", priscilla.ready())
        priscilla.press("#")
        jebediah.bid(0)
        jebediah.choose("Shoot", "Annie")
        for player in (priscilla, annie, sherry):
            player.choose("Do nothing")
        jebediah.bid(6)
        annie.bid(1)
        snap("Down", annie.press("#"))
        jebediah.choose("Kill", "Annie")
        priscilla.choose("Run")
        sherry.choose("Do nothing")
        snap("A runner may think again", priscilla.ready())
        priscilla.choose("Run")
        snap("A kill is confirmed by name", jebediah.ready())
        jebediah.choose("Spare")
        jebediah.choose("Do nothing")
        sherry.choose("Do nothing")
        snap("The end", sherry)
        sherry.choose("Past fights")
        snap("Past fights", sherry)
        snap("Read again, bid by bid", sherry.choose("Fight").press(*"#####"))


def buttons():
    with album("screens-buttons", FOUR_BUTTON_SEATS) as (table, snap):
        sherry, annie = table.start_fight("Sherry", "Annie")
        snap("A menu on four buttons", annie.ready().press("down"))
        annie.choose("Shoot", "Sherry")
        sherry.choose("Do nothing")
        snap("A number starts at random", annie.ready())
        table.press(3, "ok", "ok", "up", "up", "ok")
        snap("Typing a badge", 3)


def passing():
    with album("screens-passing", TWO_SEATS) as (table, snap):
        sherry, _, priscilla = table.start_fight("Sherry", "Annie", "Priscilla")
        table.read_results()
        priscilla.choose("Strike", "Sherry")
        table.read_results()
        table.player("Annie").choose("Run")
        table.read_results()
        holder = sherry if sherry.text.startswith("Pass") else table.scan("Jebediah")
        snap("Passing a panel", holder)
        holder.ready()
        snap("A secret takes the owner's scan", holder.choose("My sheet"))
        snap("Typing the code instead", holder.choose("Type my code").press(*"123"))


def outside_combat():
    with album("screens-outside") as (table, snap):
        belle, ringo, doc = table.scan("Belle"), table.scan("Ringo"), table.scan("Doc")
        snap("An envelope's moment has come", belle)
        snap("Its text", belle.choose("Open it"))
        belle.read()
        snap("A duel sheet", belle.choose("My sheet").press("#"))
        belle.press("*")
        snap("Cards", belle.choose("Use card"))
        snap("A card's price and target", belle.choose("Pickpocket"))
        snap("The thief reads", belle.choose("Ringo"))
        snap("The target reads", ringo)
        snap("Giving an item", doc.choose("Items", "Give Whiskey"))
        snap("Extras", table.scan("Bandit"))


def game_master():
    with album("screens-gm") as (table, snap):
        table.station.console_link = lambda _: "http://10.42.0.1:8080/gm/in/Zk3q9XbT2mWc7LpA"
        annie, jebediah = table.start_fight("Annie", "Jebediah")
        jebediah.choose("Shoot", "Annie")
        annie.choose("Do nothing")
        annie.bid(1)
        jebediah.bid(3)
        annie.menu("Call a GM")
        gm = table.scan("GM")
        snap("The GM's menu", gm)
        snap("Whom", gm.choose("Heal"))
        snap("How much", gm.choose("Annie"))
        snap("Overruling", gm.press("*", "*").choose("Overrule", "Fight"))
        snap("A fight", gm.press("*", "*").choose("Fights", "Fight"))
        snap("The way to the console", gm.press("*", "*").choose("Console"))


def trouble():
    with album("screens-trouble", expander_seats(8), roster=LONG_NAMES) as (table, snap):
        table.scan_text("S299E0BBBBBBBB")
        snap("A forged badge", 1)
        players = []
        for number in range(1, 9):
            table.scan_text(table.event.badges.text(str(number)))
            players.append(Player(table, str(number)).choose("Join" if players else "Start"))
        players[0].choose("Ready")
        snap("Long names, and namesakes", players[1])
        snap("A long list of targets", players[0].choose("Shoot"))
        players[0].choose("Señor")
        snap("A long board turns its own pages", players[0])
        table.ask(lambda station: station.game.end(next(iter(station.game.sessions))))
        table.wait(120, step=3)
        table.wires.unplug(Part.SCANNER)
        table.wires.unplug(Part.KEYS, 2)
        table.ask(lambda station: station.set_network(Network(connected=False)))
        table.wait(3)
        snap("Faults, and the cut-off mark", 1)
        snap("A panel whose keys have failed", 2)


def draw():
    for part in (fight, buttons, passing, outside_combat, game_master, trouble):
        part()
