"""Fakes at the level of the wire, on which the real drivers run in tests and in the demo."""
