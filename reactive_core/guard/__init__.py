"""The last stage before the wheels: it passes only commands that can be braked in time."""
