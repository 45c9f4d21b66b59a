"""`shadowfate start`: the site on someone's own computer, and the page from which they run it."""
