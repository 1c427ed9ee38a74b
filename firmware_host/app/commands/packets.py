from argparse import ArgumentParser, Namespace
from pathlib import Path

from firmware_host.errors import UserError
from firmware_host.event.checking.findings import warn
from firmware_host.event.folder import Event, load_event
from firmware_host.event.roster.summary import brief_warnings
from firmware_host.event.storage.files import write_output
from firmware_host.ui.print import jobs
from firmware_host.ui.print.packing import Packing, Printer, Wish
from firmware_host.ui.print.paper import PAPERS
from firmware_host.ui.progress import terminal_progress


def add_arguments(parser: ArgumentParser) -> None:
    jobs.add_arguments(parser, "packets.pdf")
    sides = parser.add_mutually_exclusive_group()
    for printer, help in {
        Printer.ONE_SIDED: "no blank pages, for a printer that is set to one side",
        Printer.TWO_SIDED: "leave the backs of covers, cards and envelopes blank",
    }.items():
        sides.add_argument(
            f"--{printer}", dest="printer", action="store_const", const=printer, help=help
        )
    for option, help in {
        "--each": "write a file for each player, to send ahead, into the folder that -o names",
        "--changed": "only what has changed since packets were last made",
    }.items():
        parser.add_argument(option, action="store_true", help=help)


def run(arguments: Namespace) -> None:
    event = load_event(arguments.folder)
    wearers = jobs.wearers(event, arguments.only, arguments.gm)
    wish = Wish(
        PAPERS[arguments.paper],
        is_for_some=bool(arguments.only),
        is_sent=arguments.each,
        printer=arguments.printer or Printer.ANY,
        only_changes=arguments.changed,
    )
    packing = Packing(event, wearers, wish, terminal_progress("Drawing"))
    warn(brief_warnings(event))
    for change in packing.changes:
        print(change)
    if packing.packets:
        warnings = jobs.Warnings(event, wearers)
        output = _write(packing, event, arguments.output, wish, warnings)
        warn(warnings)
        print(f"Wrote {output}:", end=" ")
    packing.remember()
    print(packing.advice)


def _write(
    packing: Packing, event: Event, output: Path, wish: Wish, warnings: jobs.Warnings
) -> Path:
    if not wish.is_sent:
        files = {output: packing.together(warnings.add)}
    else:
        output = output.with_suffix("") if output.suffix.lower() == ".pdf" else output
        if output.is_file():
            raise UserError.at(output, "is a file.", "Give the name of a folder to write into.")
        files = {output / name: pdf for name, pdf in packing.apart(warnings.add).items()}
        output.mkdir(0o700, exist_ok=True)
    jobs.spare_the_documents(event, files)
    for path, pdf in files.items():
        write_output(path, pdf, jobs.is_pdf)
    return output
