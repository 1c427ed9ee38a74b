"""Whether memory grows with the evening."""

from dataclasses import dataclass
from statistics import median

from tests.soak.plan import BUILDS, NEVER_KILLED
from tests.soak.tally import Topic

MIB = 2**20
# SQLite's page caches are bounded, but take about this many fights to fill.
WARM_AFTER = 400
WARMING_MIB = 12
MOST_GROWTH_MIB = 1
MOST_NEW_OBJECTS = 5000


@dataclass(frozen=True)
class Sample:
    """Taken after each visit. `fought` counts the fights and duels at all three stations."""

    station: str
    fought: int
    resident: int
    objects: int


def check(samples, tally):
    """A station that is restarted must not need more for a longer journal."""
    for build in BUILDS:
        own = [each for each in samples if each.station == build]
        tally.count(Topic.MEMORY, "samples, one after each visit", len(own))
        if own:
            _check_one(build, own, tally)


def _check_one(build, samples, tally):
    warm = [each for each in samples if each.fought >= WARM_AFTER]
    is_judged_warm = build == NEVER_KILLED and len(warm) >= 20
    judged = warm if is_judged_warm else samples
    part = max(1, len(judged) // 5)
    early, late = judged[:part], judged[-part:]
    before, after = (median(s.resident for s in each) / MIB for each in (early, late))
    objects = median(s.objects for s in late) - median(s.objects for s in early)
    allowed = MOST_GROWTH_MIB if is_judged_warm else WARMING_MIB
    line = (
        f"{build} ({'never killed' if build == NEVER_KILLED else 'restarted'}):"
        f" {before:.1f} MiB at fights {early[0].fought}-{early[-1].fought},"
        f" {after:.1f} at {late[0].fought}-{late[-1].fought} (may grow {allowed});"
        f" {objects:+,.0f} objects"
    )
    if after - before > allowed or (is_judged_warm and objects > MOST_NEW_OBJECTS):
        tally.fail(Topic.MEMORY, line)
    else:
        tally.remarks[Topic.MEMORY].append(line)
