#!/bin/sh
# Starts ShadowFate.
exec sh "$(dirname "$0")/launcher/start.sh" "$@"
