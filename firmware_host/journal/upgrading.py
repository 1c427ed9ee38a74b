"""Makes a copy of a journal in the present format. The original is only read."""

from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path

from firmware_host.event.folder import Event
from firmware_host.journal.database import Database
from firmware_host.journal.files import copy_journal
from firmware_host.journal.finding import Copy
from firmware_host.journal.format import FORMAT, Unfit, decode_record, upgrade_played
from firmware_host.journal.history import History
from firmware_host.journal.index import Index
from firmware_host.journal.index_tables import INDEX_TABLES
from firmware_host.journal.older_formats import upgrades_from
from firmware_host.journal.records import Record

_NOT_INDEXES = ("identity", "records", "moves", "notes")
_BATCH = 500


def copy_upgraded(source: Copy, target: Path, event: Event, refused: Iterable[Path] = ()) -> None:
    """`refused` are files of records that the older version set aside. Those that fit come in."""
    with closing(Database(source.path)) as database:
        copy_journal(database, target)
    if source.label.format == FORMAT:
        return
    with closing(Database(target, writable=True)) as database:
        # Nobody uses the copy unless all of this succeeds.
        database.run("PRAGMA journal_mode = OFF")
        database.run("PRAGMA temp_store = MEMORY")
        database.run("BEGIN")
        for upgrade in upgrades_from(source.label.format):
            for statement in upgrade.statements:
                database.run(statement)
        _upgrade_moves(database, source.label.format)
        index = Index(History(event, database))
        _index_again(database, index, source.path, event)
        index.add(list(_fitting(refused, event)))
        database.run(f"PRAGMA user_version = {FORMAT}")
        database.run("COMMIT")


def _upgrade_moves(database: Database, older: int) -> None:
    database.connection.create_function("upgraded", 1, lambda data: upgrade_played(data, older))
    database.run("UPDATE moves SET played = upgraded(played)")


def _index_again(database: Database, index: Index, source: Path, event: Event) -> None:
    """Files the records as if they had just come, each at its old position, where its moves are."""
    for (table,) in database.rows("SELECT name FROM sqlite_schema WHERE type = 'table'"):
        if table not in _NOT_INDEXES:
            database.run(f'DROP TABLE "{table}"')
    for statement in INDEX_TABLES:
        database.run(statement)
    held = database.value("SELECT count(*) FROM records")
    if held != (database.value("SELECT max(position) FROM records") or 0):
        raise database.damaged()
    database.run("DELETE FROM records")
    with closing(Database(source)) as original:
        query = "SELECT CAST(body AS BLOB) FROM records ORDER BY position LIMIT ?"
        with closing(original.each(query, held)) as rows:
            while bodies := [body for (body,) in islice(rows, _BATCH)]:
                try:
                    index.add([(decode_record(body, event), body) for body in bodies])
                except Unfit:
                    raise original.damaged() from None
    if database.value("SELECT count(*) FROM records") != held:
        raise database.damaged()


def _fitting(paths: Iterable[Path], event: Event) -> Iterator[tuple[Record, bytes]]:
    for path in paths:
        with suppress(Unfit, OSError):
            body = path.read_bytes()
            yield decode_record(body, event), body
