"""A backup is a ZIP of an SQLite database and the secret key, whichever database the site uses.

So one from an older release is brought up to date by the ordinary migrations.
"""
