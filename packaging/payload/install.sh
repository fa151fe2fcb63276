#!/bin/sh
# Installs paramatch for this user, from the folder that this file is in.

install() {
  if [ -n "${SUDO_USER-}" ] && [ "$(id -u)" = 0 ]; then
    echo "Run this as yourself, without sudo: paramatch is installed for one user."
    return 1
  fi
  source=$(dirname -- "$0")/program
  if [ ! -d "$source" ]; then
    echo "Unpack the whole download first, and open this file in the folder that it makes."
    return 1
  fi
  root=$HOME/.local/lib/paramatch
  [ "$(uname -s)" != Darwin ] || root=$HOME/Applications/paramatch

  echo "Installing paramatch @VERSION@ in $root"
  mkdir -p "$root" && program=$(mktemp -d "$root/version-@VERSION@-XXXXXX") || return 1
  if cp -RP "$source/." "$program"; then
    # The user has allowed this download. macOS would ask again for each library in it.
    [ "$(uname -s)" != Darwin ] || xattr -dr com.apple.quarantine "$program" 2>/dev/null
    if "$program/bin/python@PYTHON@" -c '' 2>/dev/null; then
      "$program/bin/python@PYTHON@" "$program/install.py"
      code=$?
      case $code in 0 | 4) return $code ;; esac # 4: installed, but OmegaT needs a step
    else
      echo "This download is for @SYSTEM@, and does not run on this computer."
    fi
  fi
  rm -rf "$program"
  rmdir "$root" 2>/dev/null
  echo "paramatch @VERSION@ was not installed. Your memories, and any older version, are as they were."
  return 1
}

if [ ! -t 1 ] && [ -n "${DISPLAY-}${WAYLAND_DISPLAY-}" ] && [ ! -t 0 ] && command -v xdg-open >/dev/null; then
  # Opened from a file manager, which shows no terminal.
  report=$(mktemp -d)/paramatch.txt
  install >"$report" 2>&1
  code=$?
  cat "$report"
  xdg-open "$report" >/dev/null 2>&1 &
  exit $code
fi
install
