"""The public page, for a television or a projector."""
