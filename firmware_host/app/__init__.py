"""Puts the parts together: the commands, the station's thread, the demo and its bots."""
