"""Looking after a station with no terminal: new packs, backups to a stick, and its health."""
