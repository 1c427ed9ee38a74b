"""The debrief: one self-contained page. It is built as a tree, so text stays text."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring

from firmware_host.event.folder import Event
from firmware_host.game.clock import hours_and_minutes
from firmware_host.journal.chronicle import PUBLIC, Happened, What
from rules.scene import Beat
from rules.text import say, say_counted, translated

BEGINNING = '<!doctype html>\n<html class="standoff-debrief"'
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_KINDS = {
    What.FIGHT: say("Scene"),
    What.DEATH: say("Death"),
    What.REVIVAL: say("Revival"),
    What.CARD: say("Card"),
    What.ITEM: say("Item"),
    What.ENVELOPE: say("Envelope"),
    What.RULING: say("GM"),
}


def debrief_page(event: Event, everything: Sequence[Happened], for_gm: bool) -> str:
    told = [each for each in everything if for_gm or each.what in PUBLIC]
    page = _Page(event)
    page.opening(told, for_gm)
    page.timeline(told)
    page.cards([each for each in told if each.what is What.CARD])
    page.journeys([each for each in told if each.what is What.ITEM])
    return f"<!doctype html>\n{tostring(page.root, 'unicode', method='html')}\n"


class _Page:
    def __init__(self, event: Event) -> None:
        self._event = event
        self.root = Element("html", {"class": "standoff-debrief", "lang": event.languages.usual})
        head = SubElement(self.root, "head")
        SubElement(head, "meta", charset="utf-8")
        SubElement(head, "meta", name="viewport", content="width=device-width, initial-scale=1")
        SubElement(head, "meta", {"http-equiv": "Content-Security-Policy", "content": _POLICY})
        self._add(head, "title", say("{event}: the debrief", event=event.name))
        SubElement(head, "style").text = Path(__file__).with_suffix(".css").read_text("utf-8")
        self._body = SubElement(self.root, "body")

    def opening(self, told: Sequence[Happened], for_gm: bool) -> None:
        header = SubElement(self._body, "header")
        self._add(header, "h1", self._event.name)
        if for_gm:
            self._add(header, "p", say("The GMs' debrief. It holds secrets."), "warning")
        else:
            self._add(header, "p", say("What happened in the open."))
        counts = Counter(each.what for each in told)
        totals = {
            What.FIGHT: say_counted("{count} scene", "{count} scenes", counts[What.FIGHT]),
            What.DEATH: say_counted("{count} death", "{count} deaths", counts[What.DEATH]),
            What.CARD: say_counted("{count} card used", "{count} cards used", counts[What.CARD]),
            What.ITEM: say_counted("{count} item move", "{count} item moves", counts[What.ITEM]),
            What.RULING: say_counted("{count} ruling", "{count} rulings", counts[What.RULING]),
        }
        listed = SubElement(header, "ul", {"class": "totals"})
        for what, total in totals.items():
            if for_gm or what in PUBLIC:
                self._add(listed, "li", total)

    def timeline(self, told: Sequence[Happened]) -> None:
        self._add(self._body, "h2", say("The game"))
        if not told:
            note = say("Nothing has happened yet.")
        elif all(each.at is None for each in told):
            note = say("In order. The game clock was not running.")
        else:
            note = say("Times are hours and minutes of play.")
        self._add(self._body, "p", note, "aside")
        several_stations = len({each.station for each in told}) > 1
        listed = SubElement(self._body, "ol", {"class": "timeline"})
        for each in told:
            row = SubElement(listed, "li", {"class": each.what})
            self._add(row, "span", _time(each.at), "time")
            self._add(row, "span", _KINDS[each.what], "kind")
            words = SubElement(row, "div")
            self._add(words, "p", each.text, "text")
            for line in each.lines:
                self._add(words, "p", line, "aside")
            if each.what is What.RULING and each.who:
                self._add(words, "p", say("By {name}", name=each.who), "aside")
            if each.what is What.FIGHT and several_stations:
                self._add(words, "p", say("At {station}", station=each.station), "aside")
            if each.story:
                self._story(words, each.story)

    def cards(self, uses: Sequence[Happened]) -> None:
        users: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for each in uses:
            users[each.thing][each.who] += 1
        listed = self._section(say("Cards used")) if users else self._body
        for thing, counts in sorted(users.items(), key=lambda pair: -pair[1].total()):
            self._add(listed, "dt", thing)
            for name, count in counts.most_common():
                line = say_counted("{name}, once", "{name}, {count} times", count, name=name)
                self._add(listed, "dd", line)

    def journeys(self, moves: Sequence[Happened]) -> None:
        by_copy: defaultdict[str, list[Happened]] = defaultdict(list)
        for each in moves:
            by_copy[each.copy].append(each)
        listed = self._section(say("Where each item travelled")) if moves else self._body
        for hops in sorted(by_copy.values(), key=lambda hops: hops[0].thing):
            self._add(listed, "dt", hops[0].thing)
            path = SubElement(SubElement(listed, "dd"), "ol", {"class": "path"})
            self._add(path, "li", hops[0].who or say("new"))
            for hop in hops:
                stop = self._add(path, "li", hop.other or say("out of play"))
                self._add(stop, "span", _time(hop.at), "time")

    def _section(self, heading: str) -> Element:
        self._add(self._body, "h2", heading)
        return SubElement(self._body, "dl")

    def _story(self, parent: Element, story: Sequence[Beat]) -> None:
        details = SubElement(parent, "details")
        self._add(details, "summary", say("Blow by blow"))
        for beat in story:
            self._add(details, "h3", beat.title)
            for line in filter(None, (beat.banner, "".join(map(str, beat.dice)), *beat.lines)):
                self._add(details, "p", line)

    def _add(self, parent: Element, tag: str, text: str, style: str = "") -> Element:
        element = SubElement(parent, tag, {"class": style} if style else {})
        element.text = str(translated(text, self._event.catalogue))
        element.tail = "\n"
        return element


def _time(at: int | None) -> str:
    return "" if at is None else hours_and_minutes(at)
