"""The paper that a game needs: the GM's list, private sheets, cards and envelopes."""

from collections.abc import Callable, Collection, Iterable, Sequence
from enum import StrEnum

from firmware_host.event.badge_codes import is_gm
from firmware_host.event.folder import Event
from firmware_host.printing.badges import Wearer
from firmware_host.printing.handouts import Cards, draw_envelope
from firmware_host.printing.lettering import BOLD, Style
from firmware_host.printing.pages import NOTE, STRONG, Cell, Pages
from firmware_host.printing.paper import EITHER_PAPER, Size
from rules import wording
from rules.character import Character, Condition, Role
from rules.duel_sheet import HARM_BOXES, DuelSheet, Pool

_TITLE = Style(24, BOLD)
_HOW_TO_BEGIN = (
    "At the station, hold the back of your badge to the scanner, and take the panel that it names."
    " If it will not scan, press # or OK at a free panel, say which kind of badge it is, and type"
    " the number and the code. Show the code to nobody."
)
_LIST = Style(9.5)
_LIST_COLUMNS = {
    "Name": 0.26,
    "Badge": 0.12,
    "Code": 0.10,
    "Chips": 0.08,
    "Wounds": 0.18,
    "Harm": 0.17,
    "State": 0.09,
}


class Part(StrEnum):
    LIST = "list"
    SHEETS = "sheets"
    CARDS = "cards"
    ENVELOPES = "envelopes"


def sheet_pdf(event: Event, character: Character, edition: int) -> bytes:
    return sheets_pdf(event, [Wearer(character, edition)], EITHER_PAPER, [Part.SHEETS])


def sheets_pdf(
    event: Event,
    wearers: Sequence[Wearer],
    paper: Size,
    parts: Collection[Part],
    advance: Callable[[], None] = lambda: None,
) -> bytes:
    """Calls `advance` once for each wearer in each part."""
    pages = Pages(paper, f"{event.name}: sheets")
    cards = Cards(pages)
    by_name = sorted(wearers, key=lambda w: (is_gm(w.character.id), w.character.name.casefold()))
    for part in (part for part in Part if part in parts):
        if part is Part.LIST:
            _start_list(pages, event)
        for wearer in by_name if part is Part.LIST else wearers:
            character = wearer.character
            match part:
                case Part.LIST:
                    _add_to_list(pages, event, wearer)
                case Part.SHEETS:
                    _draw_sheet(pages, event, wearer)
                case Part.CARDS:
                    cards.add(character)
                case Part.ENVELOPES:
                    for envelope in character.envelopes:
                        draw_envelope(pages, character, envelope)
            advance()
    return pages.finish()


def _start_list(pages: Pages, event: Event) -> None:
    def head() -> None:
        pages.row([Cell(name, share, NOTE) for name, share in _LIST_COLUMNS.items()])
        pages.rule()

    pages.start(head)
    pages.write(event.name, _TITLE)
    pages.write(
        f"The GM's list, as play stands in run {event.run}. Keep it from the players.", NOTE
    )
    pages.y -= 10
    head()


def _add_to_list(pages: Pages, event: Event, wearer: Wearer) -> None:
    character, duel = wearer.character, wearer.character.duel
    fights = character.chips is not None
    texts = (
        character.name + (" (NPC)" if character.role is Role.NPC else ""),
        character.badge,
        event.badges.typed_code(character.id, wearer.edition),
        str(character.chips) if fights else "",
        _track(character.wounds, character.wound_limit) if fights or character.wounds else "",
        _track(len(duel.harm), HARM_BOXES) if duel else "",
        "" if character.condition is Condition.UP else character.condition.upper(),
    )
    styles = (Style(_LIST.size, BOLD), *[_LIST] * (len(texts) - 1))
    pages.need(48)
    pages.row(list(map(Cell, texts, _LIST_COLUMNS.values(), styles)))
    holdings = {
        "Cards": [card.name for card in character.cards],
        "Items": [item.name + (" (hidden)" if item.hidden else "") for item in character.items],
        "Envelopes": [
            each.name + (" (opened)" if each.name in character.opened else "")
            for each in character.envelopes
        ],
    }
    if duel:
        holdings |= {
            "Pools": _pools(duel),
            "Abilities": _ranks(duel),
            "Secrets": [secret.name for secret in duel.secrets],
            "Keys": [key.name for key in duel.keys],
            "Effects": _effects(duel),
            "XP": [str(duel.xp)],
        }
    pages.write(
        " ".join(f"{k}: {', '.join(names)}." for k, names in holdings.items() if names), NOTE
    )
    pages.rule()


def _draw_sheet(pages: Pages, event: Event, wearer: Wearer) -> None:
    character = wearer.character
    pages.start(lambda: pages.write(f"{character.name}, continued", NOTE))
    pages.write(f"{event.name.upper()} · PRIVATE SHEET", NOTE)
    pages.write(character.name, _TITLE)
    age = [f"Apparent age: {character.age}"] if character.age else []
    pages.write(" · ".join((*character.keywords, *age)))
    if character.role is Role.NPC:
        pages.write("An NPC: this badge brings in as many extras as you ask for.")
    if not character.is_up:
        pages.write(f"{character.condition.capitalize()}: see a GM.", STRONG)

    pages.heading("Badge")
    code = event.badges.typed_code(character.id, wearer.edition)
    _figures(pages, {"Number": character.badge, "Code": code})
    pages.write(_HOW_TO_BEGIN, NOTE)
    if character.chips is not None:
        pages.heading("Chip combat")
        wounds = _track(character.wounds, character.wound_limit)
        _figures(pages, {"Chips": str(character.chips), "Wounds": wounds})
    if character.duel:
        _draw_duel_sheet(pages, character.duel)
    _section(pages, "Cards", ((card.name, wording.card_text(card)) for card in character.cards))
    items = (item for item in character.items if not item.hidden)
    _section(pages, "Items", ((item.name, wording.item_text(item)) for item in items))
    envelopes = (
        (each.name, each.text)
        if each.name in character.opened
        else ("Sealed", wording.opening_condition(each))
        for each in character.envelopes
    )
    _section(pages, "Envelopes", envelopes)


def _draw_duel_sheet(pages: Pages, duel: DuelSheet) -> None:
    pages.heading("Duels and checks")
    _figures(pages, {pool: f"{duel.pools[pool]} of {duel.full_pools[pool]}" for pool in Pool})
    marks = f" {duel.harm_name} ({', '.join(duel.harm)})" if duel.harm else ""
    standing = {
        "Abilities": ", ".join(_ranks(duel)) or "All at rank 0",
        "Harm": _boxes(len(duel.harm), HARM_BOXES) + marks,
        "Effects": ", ".join(_effects(duel)),
        "XP": str(duel.xp),
    }
    _entries(pages, ((name, text) for name, text in standing.items() if text))
    _section(pages, "Secrets", ((secret.name, secret.text) for secret in duel.secrets))
    _section(pages, "Keys", ((key.name, wording.key_text(key)) for key in duel.keys))


def _figures(pages: Pages, figures: dict[str, str]) -> None:
    shares = [0.28] * (len(figures) - 1)
    shares.append(1 - sum(shares))
    pages.row([Cell(name, share, NOTE) for name, share in zip(figures, shares, strict=True)])
    large = [Style(18, BOLD)] * len(figures)
    pages.row(list(map(Cell, figures.values(), shares, large)), gap=3)


def _section(pages: Pages, title: str, entries: Iterable[tuple[str, str]]) -> None:
    if entries := list(entries):
        pages.heading(title)
        _entries(pages, entries)


def _entries(pages: Pages, entries: Iterable[tuple[str, str]]) -> None:
    for name, text in entries:
        pages.row([Cell(name, 0.28, STRONG), Cell(text, 0.72)], gap=4)


def _boxes(filled: int, limit: int) -> str:
    return "■" * filled + "□" * (limit - filled)


def _track(filled: int, limit: int) -> str:
    """Boxes to go on marking by hand."""
    return f"{_boxes(filled, limit)} {filled}/{limit}"


def _pools(duel: DuelSheet) -> list[str]:
    return [f"{pool} {duel.pools[pool]}/{duel.full_pools[pool]}" for pool in Pool]


def _ranks(duel: DuelSheet) -> list[str]:
    return [f"{ability} {rank}" for ability, rank in duel.ranks]


def _effects(duel: DuelSheet) -> list[str]:
    return [f"{effect.name} {effect.value}" for effect in duel.effects]
