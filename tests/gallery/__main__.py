"""Redraws the manual's pictures: all of them, or those of the modules named."""

import sys
from importlib import import_module

for name in sys.argv[1:] or ("badges", "pages", "phones", "screens"):
    print(f"Drawing {name}", flush=True)
    import_module(f"tests.gallery.{name}").draw()
