import os
import shutil

import pytest


def program(name):
    """The path of a program that a test needs; skips the test without it."""
    path = shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    return path or pytest.skip(f"{name} is not installed: `apt-get install` it to run this test")
