"""Which pages a station serves, with an event and without one."""

from collections.abc import Callable
from functools import partial

from aiohttp import web

from firmware_host.table.running import Running
from firmware_host.table.standby import Standby
from firmware_host.table.table import Table
from firmware_host.table.upkeep.health import Check
from firmware_host.ui.web.console_routes import ConsoleRoutes
from firmware_host.ui.web.exchange import ask, redirect, static_folder
from firmware_host.ui.web.listener import Listener
from firmware_host.ui.web.login_routes import CONSOLE, LOGIN, LoginRoutes
from firmware_host.ui.web.logins import Logins
from firmware_host.ui.web.station_routes import STATION, StationRoutes


class WebServer(Listener):
    """`front` gives pages that need no login, such as the demo's. The console is always at /gm/.

    GMs who were logged in to the `earlier` server stay so, unless the event or passphrase is new.
    """

    def __init__(
        self,
        running: Running,
        *,
        front: Callable[[LoginRoutes], list[web.RouteDef]] | None,
        listen: str,
        port: int,
        hosts: tuple[str, ...] = (),
        earlier: "WebServer | None" = None,
    ) -> None:
        event, upkeep = running.event, running.upkeep
        self._table_thread = running
        self._lock: tuple[str, str] = event.id, event.passphrase
        self._login: LoginRoutes = (
            earlier._login
            if earlier and earlier._lock == self._lock
            else LoginRoutes(Logins(event.passphrase, running.clock))
        )
        open_to_all = [*(front(self._login) if front else [_TO_CONSOLE]), *self._login.routes()]
        super().__init__(listen, port, hosts, self._login.required_except(open_to_all))
        health = partial(ask, running, lambda table: table.status.health())
        station = StationRoutes(upkeep, event.name, health, upkeep.accept)
        self.app.add_routes(
            [
                *open_to_all,
                *ConsoleRoutes(running).routes(),
                *station.routes(),
                self._login.logout(),
            ]
        )

    def start(self) -> None:
        super().start()
        self._table_thread.ask(self._offer_links)

    def _offer_links(self, table: Table) -> None:
        table.status.console_link = self._console_link

    def _console_link(self, badge: str = "") -> str:
        return self.network_url + self._login.fresh_path(badge)


class WaitingServer(Listener):
    """With no event there is no GM to log in, and no secret on any page."""

    def __init__(self, standby: Standby, listen: str, port: int, hosts: tuple[str, ...]) -> None:
        super().__init__(listen, port, hosts)

        async def health() -> list[Check]:
            return standby.health()

        station = StationRoutes(standby.waiting.upkeep, None, health, standby.waiting.accept)
        ways_in = [web.get(path, redirect(STATION)) for path in ("/", "/gm", CONSOLE, LOGIN)]
        self.app.add_routes([*ways_in, *static_folder("login", f"{LOGIN}/"), *station.routes()])
        standby.console_address = self._address_for_others

    def _address_for_others(self) -> str:
        url = self.network_url
        return "" if url.startswith("http://127.") else url


_TO_CONSOLE = web.get("/", redirect(CONSOLE))
