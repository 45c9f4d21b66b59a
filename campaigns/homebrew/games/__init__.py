"""Each game's forms, in a module named by its slug."""
