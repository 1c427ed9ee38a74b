"""A character's whole sheet as pages to read at a station, for their eyes only."""

from collections.abc import Iterator, Sequence

from rules.character import Character
from rules.declaration import sheets
from rules.scene import Beat
from rules.sheet import Listing, Sheet, Thing
from rules.terms import condition_name
from rules.text import say
from rules.wording import belongings


def sheet_pages(character: Character, notes: Sequence[str] = ()) -> tuple[Beat, ...]:
    """A bidder opens it for their chips and the scene's `notes`, so those come first."""
    parts = list(sheets(character).values())
    foremost = next((sheet.to_spend for sheet in parts if sheet.to_spend), ())
    state = () if character.is_up else (condition_name(character.condition),)
    first = (
        *(figure.line for figure in foremost),
        *notes,
        *(figure.line for sheet in parts for figure in sheet.health),
        *(say("Condition: {condition}", condition=each) for each in state),
        say("Badge {number}", number=character.badge),
    )
    pages = [Beat(character.name, first)]
    for sheet in parts:
        pages += _pages(sheet._replace(to_spend=()) if sheet.to_spend is foremost else sheet)
    pages += map(_listed, belongings(character, hidden=True))
    return tuple(page for page in pages if page.lines)


def _pages(sheet: Sheet) -> Iterator[Beat]:
    yield Beat(sheet.title, tuple(figure.line for figure in (*sheet.to_spend, *sheet.others)))
    yield from map(_listed, sheet.listings)


def _listed(listing: Listing) -> Beat:
    return Beat(listing.title, tuple(line for thing in listing.things for line in _lines(thing)))


def _lines(thing: Thing) -> tuple[str, ...]:
    if not thing.lines:
        return (say("• {name}", name=thing.name),)
    return say("• {name}: {text}", name=thing.name, text=thing.lines[0]), *thing.lines[1:]
