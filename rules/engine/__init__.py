"""What every game shares. Nothing here imports Django."""
