"""A real journal and link with no table, so that many fit in one process."""

import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

from firmware_host.journal.cast import Cast
from firmware_host.journal.journal import Journal
from firmware_host.sync.link import Link
from firmware_host.table.reports import Network, StationReport


class Linked:
    """Stands in for both the daemon and its station."""

    clock = staticmethod(time.monotonic)
    hardware = SimpleNamespace(settled=True, press_under_way=False)
    has_work = False

    def __init__(self, event, name):
        self.journal = Journal(event, name)
        self.cast = Cast(event, self.journal)
        self.own_report = StationReport(name)
        self.network = Network(connected=False)
        self.absorbed = []
        self._callbacks = []
        self._thread = ThreadPoolExecutor(1)
        self._link = Link(event, self)
        self._link.start()

    def ask(self, question):
        return self._thread.submit(question, self)

    def on_commit(self, callback):
        self._callbacks.append(callback)

    def report(self):
        return self.own_report

    def set_network(self, network):
        self.network = network

    def absorb(self, character_ids):
        self.absorbed.append(character_ids)

    def append(self, entry, played=()):
        record = self.ask(lambda _: self.journal.append(entry, played)).result()
        for callback in self._callbacks:
            callback()
        return record

    def wounds(self, who):
        return self.ask(lambda _: self.cast.get(who).wounds).result()

    def held(self):
        """How many records the journal has."""
        query = "SELECT count(*) FROM records"
        return self.ask(lambda _: self.journal.database.value(query)).result()

    def says(self, words):
        return any(words in problem for problem in self.network.problems)

    def close(self):
        self._link.close()
        self._thread.shutdown()
        self.journal.close()
