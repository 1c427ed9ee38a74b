"""Runs a station: joins its devices, journal and screens, and serves them in turn."""
