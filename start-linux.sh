#!/bin/sh
# Starts ShadowFate. Some file managers run this without a terminal, so it opens one.
if [ ! -t 1 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ]; then
  for terminal in x-terminal-emulator konsole xfce4-terminal xterm; do
    command -v "$terminal" >/dev/null && exec "$terminal" -e "$0"
  done
fi
exec sh "$(dirname "$0")/launcher/start.sh" "$@"
