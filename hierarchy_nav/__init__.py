"""A hierarchy that learns one behaviour at a time (Siddique, Condell, McGinnity et al., 2010)."""
