"""What a GM does with characters: the roster, reviews, rule changes and the campaign file."""
