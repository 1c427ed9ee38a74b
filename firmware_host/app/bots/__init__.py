"""Players for the demo and the soak. They answer a seat's questions by id."""
