#!/usr/bin/env bash
# usage: assemble.sh BUILD SITE    lays the package out in SITE as a wheel would, without compiling it again
set -euo pipefail
rm -rf "${2:?}/clpad"
mkdir -p "$2/clpad"
cp "$(dirname "$0")"/../../python/clpad/*.py "$2/clpad"
ln -s "$(realpath "$1")" "$2/clpad/prefix"
