import sys
from pathlib import Path

from firmware_host.devices.station_reader import read_station_file
from firmware_host.errors import UserError
from hardware.drawings.page import build_files
from hardware.drawings.plug_page import NAME, plug_files
from hardware.drawings.printouts import write_hood, write_legend

hardware = Path(__file__).parents[1]
for source in hardware.glob("*/station.toml"):
    try:
        build, station = source.parent.name, read_station_file(source)
    except UserError as error:
        sys.exit(str(error))
    files = plug_files() if build == NAME else build_files(build, station)
    for stale in source.parent.glob("wiring-*.svg"):
        stale.unlink()
    for name, text in files.items():
        source.with_name(name).write_text(text, encoding="utf-8")
write_legend(hardware / "legend.pdf")
write_hood(hardware / "hood.pdf")
