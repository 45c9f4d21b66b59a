"""Playing a character: what both games share. Everything here is handed its dice."""
