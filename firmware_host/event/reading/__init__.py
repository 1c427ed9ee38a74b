"""Reading the files that people write, with errors that name the file, entry and cure."""
