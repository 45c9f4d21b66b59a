#!/usr/bin/env python
"""Django's command line, with DEBUG on unless SHADOWFATE_DEBUG says otherwise."""

import os
import sys

from django.core.management import execute_from_command_line

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "shadowfate_site.settings")
    os.environ.setdefault("SHADOWFATE_DEBUG", "1")
    execute_from_command_line(sys.argv)
