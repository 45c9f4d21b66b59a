"""The pages that span every app: the home page, and one's account and data."""
