"""The menus that belong to no rule system. Each builds questions whose answers are deeds."""
