"""A finished look at a character: on the web, as a PDF and as a page to print."""
