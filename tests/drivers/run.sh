#!/usr/bin/env bash
# usage: run.sh BUILD_FOLDER PLATFORM [PART...]
# Runs the cases on the driver that OCL_ICD_VENDORS names, whose platform has PLATFORM in its name. The parts are
# `cases`, `generated` (a sample of each generator), `vendor` and `newer`; the last two need sub-groups and unified memory.
set -euo pipefail
build=$(realpath "$1")
export CASE_PLATFORM=$2 CLPAD_BUILD=$build
shift 2
cd "$(dirname "$0")/../cases"
generated=$(mktemp -d)
trap 'rm -r "$generated"' EXIT
failures=0

step() {
    echo "-- $CASE_PLATFORM: $1"
    "${@:2}" || failures=$((failures + 1))
}

score() { python3 score.py "$build/bin/clpad" --host "$build/tests/run_case" "$@"; }

part_cases() {
    step "first cases" score basic reported tricky
    step "other cases" score --exact memory group trust host global undefined relaunch unwritten
    step "large cases" score speed irregular
    step profile score --options=--profile profile
    step "run-time sizes" score --exact --options=--dynamic-arrays dynamic
}

part_generated() {
    for kind in "" _flow _values _races _unwritten _relaunches; do
        python3 "generate$kind.py" "$generated/scored" --count 8
    done
    python3 generate_ordinary.py "$generated/ordinary" --count 16
    step "generated cases" score --exact "$generated/scored"
    step "ordinary kernels" python3 compare.py "$build/bin/clpad" "$build/tests/run_case" "$generated/ordinary"
}

part_vendor() {
    step "vendors' cases" score --exact vendor
    [[ $CASE_PLATFORM == Intel ]] || return 0
    python3 generate_sub_groups.py "$generated/lanes" --count "${SUB_GROUP_SEEDS:-24}"
    step "generated sub-groups" score --exact "$generated/lanes"
}

part_newer() { step "unified memory and more" python3 ../drivers/test_newer.py; }

(($#)) || set -- cases generated vendor newer
for part; do "part_$part"; done
((failures == 0))
