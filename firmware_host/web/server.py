"""Which pages a station serves, with an event and without one."""

from functools import partial
from typing import TYPE_CHECKING

from aiohttp import web

from firmware_host.daemon.daemon import Daemon
from firmware_host.daemon.virtual_table import VirtualTable
from firmware_host.station.station import Station
from firmware_host.upkeep.health import Check
from firmware_host.web.console_routes import ConsoleRoutes
from firmware_host.web.exchange import ask, redirect, static_folder
from firmware_host.web.listener import Listener
from firmware_host.web.login_routes import CONSOLE, LOGIN, LoginRoutes
from firmware_host.web.logins import Logins
from firmware_host.web.station_routes import STATION, StationRoutes
from firmware_host.web.table_routes import TableRoutes

if TYPE_CHECKING:
    from firmware_host.daemon.waiter import Waiter


class WebServer(Listener):
    """With a `table`, the virtual table is at /. The console is always at /gm/.

    GMs who were logged in to the `earlier` server stay so, unless the event or passphrase is new.
    """

    def __init__(
        self,
        daemon: Daemon,
        *,
        table: VirtualTable | None,
        listen: str,
        port: int,
        hosts: tuple[str, ...] = (),
        earlier: "WebServer | None" = None,
    ) -> None:
        event, upkeep = daemon.event, daemon.upkeep
        self._daemon = daemon
        self._door: tuple[str, str] = event.id, event.passphrase
        self._login: LoginRoutes = (
            earlier._login
            if earlier and earlier._door == self._door
            else LoginRoutes(Logins(event.passphrase, daemon.clock))
        )
        front = TableRoutes(daemon, table, self._login).routes() if table else [_TO_CONSOLE]
        open_to_all = [*front, *self._login.routes()]
        super().__init__(listen, port, hosts, self._login.required_except(open_to_all))
        health = partial(ask, daemon, Station.health)
        station = StationRoutes(upkeep, event.name, health, upkeep.accept)
        self.app.add_routes(
            [*open_to_all, *ConsoleRoutes(daemon).routes(), *station.routes(), self._login.logout()]
        )

    def start(self) -> None:
        super().start()
        self._daemon.ask(self._offer_links)

    def _offer_links(self, station: Station) -> None:
        station.console_link = self._console_link

    def _console_link(self, badge: str = "") -> str:
        return self.network_url + self._login.fresh_path(badge)


class WaitingServer(Listener):
    """With no event there is no GM to log in, and no secret on any page."""

    def __init__(self, waiter: "Waiter", listen: str, port: int, hosts: tuple[str, ...]) -> None:
        super().__init__(listen, port, hosts)

        async def health() -> list[Check]:
            return waiter.standby.health()

        station = StationRoutes(waiter.waiting.upkeep, None, health, waiter.waiting.accept)
        ways_in = [web.get(path, redirect(STATION)) for path in ("/", "/gm", CONSOLE, LOGIN)]
        self.app.add_routes([*ways_in, *static_folder("login", f"{LOGIN}/"), *station.routes()])
        waiter.standby.console_address = self._address_for_others

    def _address_for_others(self) -> str:
        url = self.network_url
        return "" if url.startswith("http://127.") else url


_TO_CONSOLE = web.get("/", redirect(CONSOLE))
