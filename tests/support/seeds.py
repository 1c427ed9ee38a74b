import os


def seeds(usual):
    """For a random test. SEEDS=50 in the environment tries that many."""
    return range(int(os.environ.get("SEEDS", usual)))
