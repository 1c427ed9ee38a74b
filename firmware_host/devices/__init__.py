"""The real drivers: panels, screens, scanner and buzzer, on wires that are passed in."""
