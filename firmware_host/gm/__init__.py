"""What a GM can change. Each function checks a change and gives the entry that makes it."""
