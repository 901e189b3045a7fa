"""Wall following with short-term memory (Freire, Barreto, Veloso and Varela, 2009)."""
