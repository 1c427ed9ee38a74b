"""Puts a whole station together: the daemon, and the web and network links around it."""
