"""Who is a GM: one-time codes, the passphrase, and the sessions that they open."""

import hmac
import math
import secrets
import threading
import unicodedata
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus
from typing import NoReturn

from firmware_host.web.exchange import Rejected
from rules.names import counted

CODE_SECONDS = 120
SESSION_SECONDS = 24 * 3600
FREE_TRIES = 3
LONGEST_WAIT = 60
WRONG_PASSPHRASES_A_MINUTE = 20

# 15 characters: with the longest IPv4 address and port, a link then just fills a version 3 QR code.
_CODE_BYTES = 11
_MOST_REMEMBERED = 1000


class _Tickets:
    """Random texts that lapse. The station's thread issues some while the web's checks others."""

    def __init__(self, size: int, seconds: float, clock: Callable[[], float]) -> None:
        self._size, self._seconds, self._clock = size, seconds, clock
        self._lapses: dict[str, float] = {}
        self._lock = threading.Lock()

    def issue(self) -> str:
        ticket = secrets.token_urlsafe(self._size)
        with self._lock:
            if len(self._lapses) >= _MOST_REMEMBERED:
                del self._lapses[next(iter(self._lapses))]
            self._lapses[ticket] = self._clock() + self._seconds
        return ticket

    def is_valid(self, ticket: str) -> bool:
        return self._clock() < self._lapses.get(ticket, -math.inf)

    def spend(self, ticket: str) -> bool:
        with self._lock:
            return self._clock() < self._lapses.pop(ticket, -math.inf)


@dataclass(frozen=True)
class _WrongTries:
    count: int = 0
    next_at: float = -math.inf


class Logins:
    """`client` is a network address. With an empty passphrase, only codes let a GM in."""

    def __init__(self, passphrase: str, clock: Callable[[], float]) -> None:
        self._passphrase = _comparable(passphrase)
        self._clock = clock
        self._codes = _Tickets(_CODE_BYTES, CODE_SECONDS, clock)
        self._sessions = _Tickets(32, SESSION_SECONDS, clock)
        self._wrong: dict[str, _WrongTries] = {}
        self._wrong_passphrases_at: deque[float] = deque(maxlen=WRONG_PASSPHRASES_A_MINUTE)

    @property
    def takes_passphrase(self) -> bool:
        return bool(self._passphrase)

    def fresh_code(self) -> str:
        return self._codes.issue()

    def with_code(self, code: str, client: str) -> str:
        """A new session. Nobody else's wrong tries can hold this up."""
        self._refuse_before(self._wrong.get(client, _WrongTries()).next_at)
        if not self._codes.spend(code):
            self._turn_away(client, "That code is used or too old. Get a new one from a panel.")
        return self._admit(client)

    def with_passphrase(self, passphrase: str, client: str) -> str:
        """A new session. Guesses from many addresses share one allowance."""
        self._refuse_before(self._wrong.get(client, _WrongTries()).next_at)
        if not self._passphrase:
            self._turn_away(client, "This game has no passphrase. Get a code from a panel.")
        if len(self._wrong_passphrases_at) == WRONG_PASSPHRASES_A_MINUTE:
            self._refuse_before(self._wrong_passphrases_at[0] + 60)
        if not hmac.compare_digest(_comparable(passphrase), self._passphrase):
            self._wrong_passphrases_at.append(self._clock())
            self._turn_away(client, "That is not the passphrase.")
        return self._admit(client)

    def knows(self, session: str) -> bool:
        return self._sessions.is_valid(session)

    def end(self, session: str) -> None:
        self._sessions.spend(session)

    def _admit(self, client: str) -> str:
        self._wrong.pop(client, None)
        return self._sessions.issue()

    def _refuse_before(self, moment: float) -> None:
        if (wait := moment - self._clock()) > 0:
            cause = f"Too many wrong tries. Wait {counted(math.ceil(wait), 'second')}."
            raise Rejected(HTTPStatus.TOO_MANY_REQUESTS, cause)

    def _turn_away(self, client: str, cause: str) -> NoReturn:
        count = self._wrong.pop(client, _WrongTries()).count + 1
        if len(self._wrong) >= _MOST_REMEMBERED:
            del self._wrong[next(iter(self._wrong))]
        wait = min(2 ** (count - FREE_TRIES + 1), LONGEST_WAIT) if count >= FREE_TRIES else 0
        self._wrong[client] = _WrongTries(count, self._clock() + wait)
        raise Rejected(HTTPStatus.FORBIDDEN, cause)


def _comparable(passphrase: str) -> bytes:
    """Phones add a space after a word, and have their own way with accents."""
    return unicodedata.normalize("NFKC", passphrase).strip().encode()
