"""Sheets on paper: laid out as HTML, queued, typeset in a worker, and kept."""
