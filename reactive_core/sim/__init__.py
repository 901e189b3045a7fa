"""The simulator: worlds, sensors, the base, closed-loop episodes and their scores."""
