"""What a GM can change. The console and the panels both go through `actions.perform`."""
