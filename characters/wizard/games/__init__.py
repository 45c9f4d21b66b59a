"""Each game's steps, in a module named by its slug."""
