"""The catalogue, arranged for looking things up. It is read from memory, never the database."""
