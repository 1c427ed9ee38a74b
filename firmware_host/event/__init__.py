"""An event folder: its settings, roster, key and badge numbers."""
