"""Players for the demo and the soak. They read a screen and press its keys."""
