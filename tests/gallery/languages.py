"""The shipped languages, and a made-up one that is longer than either."""

import re

from firmware_host.event.languages import SHIPPED, Languages, catalogue_files
from firmware_host.locale.notes import ROOM

CODES = sorted(catalogue_files(SHIPPED))


class Stretched:
    """Each word is half as long again, and what has a limit is as long as that allows."""

    def gettext(self, message):
        if message in ROOM:
            return message + "é" * (ROOM[message] - letters_in(message))
        return re.sub(r"\{\w+\}|([A-Za-z]+)", self._longer, message)

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count == 1 else plural)

    def pgettext(self, context, message):
        return message

    @staticmethod
    def _longer(found):
        return found[0] + ("Äöÿéçñ" * 9)[: len(found[1] or "") // 2]


def letters_in(wording):
    return len(wording.replace("{number}", "8"))


def catalogues():
    return {code: Languages().catalogue(code) for code in CODES} | {"stretched": Stretched()}
