"""A station's own web server, for consoles and phones that are worked from the station's thread."""

from concurrent.futures import ThreadPoolExecutor, wait
from urllib.parse import urlsplit

from firmware_host.ui.web.server import WebServer
from tests.support.served import Client


class Web:
    def __init__(self, table):
        self.table = table
        self._server = WebServer(table.daemon, front=None, listen="127.0.0.1", port=0, phones=True)
        self._server.start()
        self.port = urlsplit(self._server.url).port
        self._thread = ThreadPoolExecutor(1)

    def close(self):
        self._thread.shutdown()
        self._server.close()

    def client(self):
        return Client(self.port)

    def served(self, call, *arguments):
        """The station serves the request while its caller waits."""
        coming = self._thread.submit(call, *arguments)
        while not coming.done():
            if self.table.daemon.has_work:
                self.table.settle()
            else:
                wait([coming], timeout=0.002)
        return coming.result()
