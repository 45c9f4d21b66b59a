"""What a double click runs. It uses only the standard library, since it installs the rest."""
