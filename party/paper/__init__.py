"""What a GM prints for their own side of the table."""
