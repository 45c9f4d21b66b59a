"""The whole site, on its real server, beside a view that does almost nothing."""
