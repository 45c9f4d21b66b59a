"""Getting a character without building it by hand."""
