"""The station daemon and the `standoff` command."""
