#!/usr/bin/env bash
# Fuzzes the project's parsers for longer than the tests do. Corpora grow from run to run, in build/fuzz/corpus.
#
# usage: scripts/fuzz.sh SECONDS [TARGET...]
#   SECONDS   for each target
#   TARGET    the name of a file in tests/fuzz, such as suppressions; all by default
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
[[ ${1:-} =~ ^[1-9][0-9]*$ ]] || { usage && exit 2; }
seconds=$1
shift

scripts/setup.sh fuzz
build_fuzzers
programs=build/fuzz/tests/fuzz
without_aslr ctest --test-dir build/fuzz --tests-regex '^fuzz_make_' --quiet || fail "cannot make the generated seeds"
mkdir -p build/fuzz/corpus/twin_plan
cp $programs/faults.json build/fuzz/corpus/twin_plan

if (($# == 0)); then
    for program in "$programs"/fuzz_*; do set -- "$@" "${program##*/fuzz_}"; done
fi
status=0
for target; do
    [[ -x $programs/fuzz_$target ]] || fail "there is no target '$target'"
    corpus=build/fuzz/corpus/$target
    mkdir -p "$corpus"
    [[ ! -d tests/fuzz/seeds/$target ]] || cp "tests/fuzz/seeds/$target"/* "$corpus"
    if without_aslr "$programs/fuzz_$target" -max_total_time="$seconds" -timeout=20 -close_fd_mask=2 \
        -artifact_prefix="$corpus-" "$corpus" >"$corpus.log" 2>&1; then
        printf '%-15s%s\n' "$target" "$(grep DONE "$corpus.log")"
    else
        printf '%-15sFAILED; see %s\n' "$target" "$corpus.log"
        status=1
    fi
done
exit $status
