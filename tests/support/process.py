"""A real `standoff` process with its virtual table, worked through the HTTP interface."""

import re
import subprocess
import sys

from tests.support.served import Client
from tests.support.table import flat

STANDOFF = [sys.executable, "-m", "firmware_host"]


class Panels:
    """For a class whose `web` is a Client of a virtual table."""

    def screens(self):
        return {each["place"]: flat(each["text"]) for each in self.web("/api/screens")["screens"]}

    def press(self, seat, keys):
        for key in keys:
            self.web("/api/press", {"seat": seat, "key": key})


class Running(Panels):
    def __init__(self, *words, program=STANDOFF, port=0, **options):
        command = [*program, *words, "--port", str(port), "--no-browser"]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options)
        self.web = Client(int(re.search(r":(\d+)", self.process.stdout.readline())[1]))

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.communicate()

    def scan(self, name):
        badges = self.web("/api/badges")["badges"]
        self.web("/api/scan", {"text": next(b["text"] for b in badges if b["name"] == name)})

    def choose(self, seat, label):
        for _ in range(5):
            if found := re.search(rf"(\d) {label}", self.screens()[seat]):
                break
            self.press(seat, "#")
        self.press(seat, found[1])
        if "#yes" in self.screens()[seat]:
            self.press(seat, "#")

    def gather(self, *names):
        for seat, name in enumerate(names, 1):
            self.scan(name)
            self.choose(seat, "Join" if seat > 1 else "Start a fight")
        self.choose(1, "Ready")
