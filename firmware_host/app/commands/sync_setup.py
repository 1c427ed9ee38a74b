import secrets
from argparse import ArgumentParser, Namespace
from pathlib import Path

from msgspec.structs import replace

from firmware_host.errors import UserError
from firmware_host.event.files import SYNC
from firmware_host.event.folder import load_event
from firmware_host.sync import settings as sync


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="EVENT_DIR", type=Path, help="the event folder")
    parser.add_argument(
        "--server", metavar="HOST", help="the name or address at which stations find the server"
    )
    parser.add_argument(
        "--port", metavar="N", type=int, help=f"its port (default: {sync.DEFAULT_PORT})"
    )
    parser.add_argument("--certificate", metavar="FILE", type=Path, help="turns TLS on (PEM)")
    parser.add_argument("--key", metavar="FILE", type=Path, help="the certificate's key (PEM)")


def run(arguments: Namespace) -> None:
    folder = load_event(arguments.folder).folder
    before = sync.read_sync_settings(folder) if (folder / SYNC).exists() else None
    settings = _with_options(before, arguments)
    configuration = sync.write_server_configuration(folder, settings, arguments.key)
    if settings != before:
        sync.write_sync_settings(folder, settings)
        print(f"Wrote {folder / SYNC}. Pack this folder and load it on every station.")
    print(f'To start the server, on {settings.server}: nats-server -c "{configuration}"')
    print("If that is another machine, first load the pack and run `standoff sync-setup` there.")


def _with_options(before: sync.SyncSettings | None, arguments: Namespace) -> sync.SyncSettings:
    """What is not given stays as it was, the password above all."""
    settings = before or sync.SyncSettings("", sync.DEFAULT_PORT, secrets.token_hex(24))
    if arguments.server is not None:
        settings = replace(settings, server=arguments.server)
    if arguments.port is not None:
        settings = replace(settings, port=arguments.port)
    if arguments.certificate:
        settings = replace(settings, certificate=sync.read_certificate(arguments.certificate))
    if not sync.is_host(settings.server):
        raise UserError("--server: give the server's name or IPv4 address, such as saloon.local.")
    if not 0 < settings.port < 2**16:
        raise UserError("--port: give a number from 1 to 65535.")
    if arguments.key and not settings.certificate:
        raise UserError("--key: give its certificate too, with --certificate FILE.")
    return settings
