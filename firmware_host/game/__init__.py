"""Open scenes, undo, timers and a GM's changes. It commits first, and never calls back up."""
