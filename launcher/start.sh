#!/bin/sh
# Gets a Python for the launcher, on macOS and Linux. The rest is in Python, beside this file.
cd "$(dirname "$0")/.." || exit
home=${XDG_DATA_HOME:-$HOME/.local/share}/shadowfate-launcher
python=$home/environment/bin/python
PATH=$PATH:$HOME/.local/bin:/opt/homebrew/bin:/usr/local/bin

give_up() { printf '%s Press Enter to close. ' "$1"; read -r _; exit 2; }

install_micromamba() {
  printf 'ShadowFate needs micromamba, a small free program that fetches Python. Install it? [y/N] '
  read -r answer
  case $answer in [Yy]*) ;; *) give_up "Nothing was installed." ;; esac
  command -v brew >/dev/null && brew install micromamba && return
  installer=https://micro.mamba.pm/install.sh
  { curl -fsSL $installer || wget -qO- $installer; } | INIT_YES=no CONDA_FORGE_YES=no sh
  command -v micromamba >/dev/null || give_up "It could not be installed. Check the internet connection."
}

if ! "$python" -Es -m launcher.ready 2>/dev/null; then
  command -v micromamba >/dev/null || install_micromamba
  echo "Step 1 of 2: fetching Python and Pango. This takes a few minutes, and is done once."
  # Unlike "create", "install" finishes what was interrupted, and takes turns with a second start.
  mkdir -p "$home/environment/conda-meta" && touch "$home/environment/conda-meta/history"
  micromamba install --yes --root-prefix "$home" --prefix "$home/environment" --file environment.yml ||
    give_up "That failed. Check the internet connection and the free disk space, and start again."
fi
"$python" -Es -m launcher "$@" || give_up "ShadowFate could not go on, for the reason above."
