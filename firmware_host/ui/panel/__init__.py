"""Everything about 128×64 pixels and a few keys: paging, cursors, pacing and guards."""
