#!/usr/bin/env bash
# A wheel of the last commit, from a git URL, works in a fresh environment once its source is gone.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

git clone --quiet "file://$root" clone
/usr/bin/python3 -m venv environment
environment/bin/python -m pip wheel --quiet --no-deps --wheel-dir wheels "git+file://${PWD// /%20}/clone"
rm -rf clone
environment/bin/python -m pip install --quiet wheels/clpad-*.whl pyopencl pytest nbclient ipykernel
export PYOPENCL_NO_CACHE=1 # its binaries would outlive the cache that knows their sources
require_main_job environment/bin/clpad
for part in checking program; do environment/bin/python -B "$root/tests/python/test_$part.py"; done
