"""Who would win a chip fight, estimated from fights between bots."""
