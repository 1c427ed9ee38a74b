"""The organiser's studio: the commands, as pages on their own laptop."""
