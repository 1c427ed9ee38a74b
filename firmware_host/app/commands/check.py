import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from msgspec.structs import asdict

from firmware_host.event.checking.card_warnings import card_warnings, with_the_unused_together
from firmware_host.event.checking.findings import Findings, warn
from firmware_host.event.definitions.explaining import explanations
from firmware_host.event.definitions.thing_sheets import placed
from firmware_host.event.folder import examine_event
from firmware_host.event.roster.summary import event_line
from firmware_host.event.storage import files
from firmware_host.game.forecast import Forecast, forecast
from firmware_host.problems import Problem
from rules.names import counted

_PARTS = "file", "sheet", "rows", "columns", "table", "name", "rule", "test", "key"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="EVENT_DIR", type=Path, help="the event folder")
    parser.add_argument("--explain", action="store_true", help="say each card in plain sentences")
    parser.add_argument("--json", action="store_true", help="print all the findings as JSON")


def run(arguments: Namespace) -> None:
    findings = Findings()
    event = examine_event(arguments.folder, findings)
    warnings = findings.warnings + findings.notices
    of_cards = []
    foreseen = forecast(event) if event else Forecast()
    findings.problems += foreseen.questions
    warnings = foreseen.beside(warnings)
    if event:
        cast, file = [*event.cast.values(), event.usual], str(arguments.folder / files.SETTINGS)
        of_cards = placed(
            card_warnings(event.rulebook, cast, file, event.kept_by_gms), event.written
        )
    if arguments.json:
        report = {
            "problems": list(map(str, findings.problems)),
            "warnings": list(map(str, warnings)),
            "doubts": list(map(_as_doubt, of_cards)),
            "details": [
                *(_in_detail(each, "problem") for each in findings.problems),
                *(_in_detail(each, "warning") for each in warnings + of_cards),
            ],
            "things": explanations(event.rulebook) if event else [],
        }
        print(json.dumps(report, default=asdict, ensure_ascii=False, indent=1))
    else:
        warnings += with_the_unused_together(of_cards)
        warn(sorted(warnings, key=lambda each: each.is_pressing))
        for line in foreseen.inferred:
            print(f"At the last edit: {line}", file=sys.stderr)
    if event is None or findings.problems:
        raise findings.refusal()
    if not arguments.json:
        for each in explanations(event.rulebook) if arguments.explain else ():
            print(each, end="\n\n")
        count = counted(len(warnings), "warning")
        print(f"{event_line(event)}. No problems, {count}.")
        if pressing := sum(each.is_pressing for each in warnings):
            which = "the last" if pressing == 1 else f"the last {pressing}"
            which = which if pressing < len(warnings) else "it" if pressing == 1 else "them"
            print(f"Settle {which} before you print or play.")


def _as_doubt(warning: Problem) -> dict[str, object]:
    place = warning.place
    text = ": ".join(filter(None, (place.key, warning.text)))
    thing = {"table": place.table, "name": place.name, "rule": place.rule}
    return {"trouble": warning.code, **thing, "text": text}


def _in_detail(problem: Problem, severity: str) -> dict[str, object]:
    return {
        "severity": severity,
        "code": problem.code,
        **({"pressing": True} if problem.is_pressing else {}),
        "place": {part: value for part in _PARTS if (value := getattr(problem.place, part))},
        "cause": problem.cause,
        "cure": problem.cure_in_words(),
    }
