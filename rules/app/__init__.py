"""The Django app of the rules: the reference pages, and the admin's copy of the catalogue."""
