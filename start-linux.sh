#!/bin/sh
# Starts ShadowFate. Some file managers run this without a terminal, so it opens one.
cd "$(dirname "$0")" || exit
if [ ! -t 1 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ]; then
  for terminal in x-terminal-emulator konsole xfce4-terminal xterm; do
    command -v "$terminal" >/dev/null && exec "$terminal" -e ./start-linux.sh
  done
fi
exec sh launcher/start.sh "$@"
