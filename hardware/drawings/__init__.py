"""Makes everything in hardware/ but the station files: `python -m hardware.drawings`."""
