"""What the printing commands write, made for a page to show and to download."""

import io
from collections.abc import Callable
from itertools import count
from typing import Literal
from zipfile import ZipFile

from msgspec import structs

from firmware_host.app.balance.picture import MOST_CHARACTERS
from firmware_host.app.balance.ways import Fights, name_of, picture_of, ways
from firmware_host.app.studio.advice import refusal
from firmware_host.app.studio.jobs import Made, Progress
from firmware_host.app.studio.previews import page_count
from firmware_host.errors import UserError
from firmware_host.event.folder import Event
from firmware_host.event.storage.packs import make_pack
from firmware_host.ui.print import jobs
from firmware_host.ui.print.badges import Wearer, badges_pdf
from firmware_host.ui.print.packing import Packing, Printer, Wish
from firmware_host.ui.print.paper import PAPERS, STOCKS, fold_over
from firmware_host.ui.print.rules_page import rules_pdf
from firmware_host.ui.print.sheets import Part, sheets_pdf
from firmware_host.ui.web.exchange import Body
from rules.names import counted


class Order(Body):
    """`only` is a badge number. No `parts` means all, and no names to be `among` everyone."""

    kind: str
    paper: Literal["a4", "letter"] = "a4"
    stock: str = ""
    only: str = ""
    game_masters: int = 2
    parts: frozenset[Part] = frozenset()
    among: frozenset[str] = frozenset()
    way: str = ""
    form: Literal["any", "one-sided", "two-sided", "each"] = "any"
    changed: bool = False
    run: str = ""


def badges(event: Event, order: Order, progress: Progress) -> Made:
    wearers = _wearers(event, order)
    stock = STOCKS.get(order.stock) or fold_over(PAPERS[order.paper])
    warnings = jobs.Warnings(event, wearers)
    pdf = badges_pdf(event, wearers, stock, _stepping(progress, len(wearers)), warnings.add)
    advice = f"{counted(len(wearers), 'badge')}. Print at actual size, {stock.sides.value}."
    return _as_pdf("badges.pdf", pdf, warnings, advice)


def packets(event: Event, order: Order, progress: Progress) -> Made:
    """A look at them is no printing, so changes count from their download."""
    wearers = _wearers(event, order)
    wish = Wish(
        PAPERS[order.paper],
        is_for_some=bool(order.only),
        is_sent=order.form == "each",
        printer=Printer.ANY if order.form == "each" else Printer(order.form),
        only_changes=order.changed,
    )
    packing, warnings = Packing(event, wearers, wish, progress), jobs.Warnings(event, wearers)
    notes = packing.advice, *packing.changes
    if not packing.packets:
        packing.remember()
        return Made(notes=notes)
    if wish.is_sent:
        with ZipFile(archive := io.BytesIO(), "w") as zipped:
            for name, pdf in packing.apart(warnings.add).items():
                zipped.writestr(name, pdf)
        made = Made("packets.zip", archive.getvalue(), notes=notes, warnings=tuple(warnings))
    else:
        made = _as_pdf("packets.pdf", packing.together(warnings.add), warnings, *notes)
    return structs.replace(made, on_download=packing.remember)


def sheets(event: Event, order: Order, progress: Progress) -> Made:
    wearers = _wearers(event, order)
    parts = order.parts or jobs.usual_parts(bool(order.only))
    advance, warnings = (
        _stepping(progress, len(wearers) * len(parts)),
        jobs.Warnings(event, wearers),
    )
    pdf = sheets_pdf(event, wearers, PAPERS[order.paper], parts, advance, warnings.add)
    return _as_pdf("sheets.pdf", pdf, warnings, "It holds secrets, so print on one side only.")


def pack(event: Event, order: Order, progress: Progress) -> Made:
    advice = "It holds the event's key and every secret. Keep it from the players."
    return Made(f"{event.folder.name}.pack", make_pack(event), notes=(advice,))


def handout(event: Event, order: Order, progress: Progress) -> Made:
    warnings = jobs.Warnings(event)
    return _as_pdf("handout.pdf", rules_pdf(event, PAPERS[order.paper], warnings.add), warnings)


def balance(event: Event, order: Order, progress: Progress) -> Made:
    everyone = list(event.cast.values())
    cast = [each for each in everyone if each.name in order.among or not order.among]
    every_way = ways(event.rulebook, everyone)
    if not (way := next((each for each in every_way if order.way in ("", name_of(each))), None)):
        raise UserError("There is no such way to fight. Write a contest, or choose another.")
    if sum(each.chips is not None or way is not Fights.CHIPS for each in cast) > MOST_CHARACTERS:
        limit = MOST_CHARACTERS
        raise UserError(f'The picture holds {limit} characters at most. Choose some under "Among".')
    return Made(data=picture_of(way, event.rulebook, cast, advance=progress).as_json())


def _as_pdf(file: str, pdf: bytes, warnings: jobs.Warnings, *notes: str) -> Made:
    return Made(file, pdf, page_count(pdf), notes, warnings=tuple(warnings))


def _wearers(event: Event, order: Order) -> list[Wearer]:
    try:
        return jobs.wearers(event, [order.only] if order.only else [], order.game_masters)
    except UserError as error:
        raise refusal(error, {"--only": "Only for", "--gm": "GM badges"}) from None


def _stepping(progress: Progress, steps: int) -> Callable[[], None]:
    done = count(1)
    return lambda: progress(next(done), steps)
