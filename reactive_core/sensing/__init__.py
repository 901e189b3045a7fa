"""From what drivers publish to one clean range per sensor."""
