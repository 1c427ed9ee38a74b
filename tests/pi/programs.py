"""Runs the host's programs."""

import os
import subprocess
from pathlib import Path

PROJECT = Path(__file__).parents[2]
GUEST_FILES = Path(__file__).with_name("guest")


def run(*command, **options):
    """Gives what the program printed. A failure's message holds that too."""
    environment = os.environ | {"PATH": f"{os.environ['PATH']}:/usr/sbin:/sbin", "LC_ALL": "C"}
    words = [str(word) for word in command]
    done = subprocess.run(words, capture_output=True, text=True, env=environment, **options)
    if done.returncode:
        raise RuntimeError(f"{' '.join(words)} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def make_disk(folder, disk, size):
    """An ext4 disk with the folder's files, which root owns whoever runs this."""
    run("fakeroot", "mkfs.ext4", "-qF", "-E", "lazy_itable_init=0", "-d", folder, disk, size)


def make_overlay(disk, overlay):
    """A disk that starts as a copy of another, and leaves that unchanged."""
    kind = "qcow2" if disk.suffix == ".qcow2" else "raw"
    run("qemu-img", "create", "-f", "qcow2", "-b", disk, "-F", kind, overlay)
