"""The players' languages: a gettext catalogue for each, and what reads and writes one."""
