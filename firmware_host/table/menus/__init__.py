"""The station's own questions, as trees like those of the rules."""
