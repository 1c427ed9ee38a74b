from argparse import ArgumentParser, Namespace
from pathlib import Path

from firmware_host.event.findings import Findings, warn
from firmware_host.event.folder import examine_event
from firmware_host.event.summary import event_line
from rules.names import counted


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="EVENT_DIR", type=Path, help="the event folder")


def run(arguments: Namespace) -> None:
    findings = Findings()
    event = examine_event(arguments.folder, findings)
    warn(findings.warnings + findings.notices)
    if event is None:
        raise findings.refusal()
    print(f"{event_line(event)}. No problems, {counted(len(event.warnings), 'warning')}.")
