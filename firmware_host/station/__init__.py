"""Maps prompts to panels, and owns the menus and half-typed input. It holds no rule."""
