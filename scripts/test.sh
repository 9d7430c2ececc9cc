#!/usr/bin/env bash
# Installs what the tests need, runs them, and prints the time of each step. A step that fails does not stop the rest.
#
# usage: scripts/test.sh [STEP...]
#   lint      scripts/lint.sh
#   build     compile everything in build/strict, with warnings as errors
#   tests     CTest there, but for the tests labelled slow
#   asan      the unit and layer tests under AddressSanitizer and UndefinedBehaviorSanitizer, likewise
#   tsan      the layer's test of many threads under ThreadSanitizer
#   fuzz      a short, seeded run of each fuzz target
#
# These are slower, and run only by name:
#   slow      those tests: all the cases that `tests` samples, the audit of twins, PyOpenCL's algorithms, and more
#   package   the .deb, the wheel, a clone from a git URL, and FetchContent from one
#   drivers   all cases and a sample of the generators, on Intel's runtime and PoCL 7, which it installs in build/
#   llvm19    all of CTest, built with libclang 19
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

default_steps=(lint build tests asan tsan fuzz)
declare -A needs=([lint]=lint [build]=test [tests]=test [asan]=test [tsan]=test [fuzz]=fuzz
    [slow]=test [package]="test deb" [llvm19]=test [drivers]="test venv")

# The caches of clpad, PoCL and PyOpenCL: the user's own are neither read nor filled.
export XDG_CACHE_HOME=$PWD/build/cache PYTHONDONTWRITEBYTECODE=1
unset CLPAD_CACHE_DIR POCL_CACHE_DIR

ctest=(ctest --parallel "$jobs" --output-on-failure --no-tests=error --test-dir)

# sanitized CTEST_ARGUMENT... runs those of the unit and layer tests that the arguments choose.
sanitized() {
    configure asan
    build build/asan
    without_aslr "${ctest[@]}" build/asan --label-regex '^(unit|layer)$' "$@"
}

step_lint() { scripts/lint.sh; }

step_build() {
    configure strict
    build build/strict
}

step_tests() {
    step_build
    "${ctest[@]}" build/strict --label-exclude slow
}

step_slow() {
    step_build
    "${ctest[@]}" build/strict --label-regex slow
    sanitized --label-regex slow
}

step_asan() { sanitized --label-exclude slow; }

step_tsan() {
    configure tsan
    build build/tsan clpad_command layer_host
    CLPAD_BUILD=build/tsan without_aslr python3 tests/layer/test_api.py Api.test_order_and_threads
}

step_fuzz() {
    build_fuzzers
    without_aslr "${ctest[@]}" build/fuzz --label-regex '^fuzz$'
}

step_package() {
    tests/package/deb.sh
    tests/package/clone.sh
    tests/package/wheel.sh
    tests/package/fetch.sh cmake git
}

step_drivers() {
    local drivers=$PWD/build/drivers status=0
    tests/drivers/install.sh "$drivers"
    step_build
    unset OCL_ICD_FILENAMES
    OCL_ICD_VENDORS=$drivers/intel/vendors KHRONOS_LOADER=$drivers/intel/lib/libOpenCL.so.1 \
        tests/drivers/run.sh build/strict Intel || status=1
    OCL_ICD_VENDORS=$drivers/pocl7/vendors tests/drivers/run.sh build/strict Portable || status=1
    # This one does not count a kernel's own local variables.
    OCL_ICD_VENDORS=$drivers/pocl6/vendors build/strict/tests/library/test_library_kernels || status=1
    return $status
}

step_llvm19() {
    export CLPAD_LLVM=19
    scripts/setup.sh test
    configure strict -B build/llvm19
    build build/llvm19
    "${ctest[@]}" build/llvm19
}

[[ ${1:-} != -h && ${1:-} != --help ]] || { usage && exit; }
(($#)) || set -- "${default_steps[@]}"
groups=()
for step; do
    [[ -v needs[$step] ]] || fail "there is no step '$step'; see --help"
    read -ra more <<<"${needs[$step]}"
    groups+=("${more[@]}")
done
scripts/setup.sh "${groups[@]}"
mkdir -p "$XDG_CACHE_HOME"
if [[ $XDG_CACHE_HOME == *[[:space:]]* ]]; then
    # PoCL cannot compile a program with headers if its cache has such a path.
    links=$(mktemp -d /tmp/clpad-test-XXXXXX)
    trap 'rm -r "$links"' EXIT
    ln -s "$XDG_CACHE_HOME" "$links/cache"
    XDG_CACHE_HOME=$links/cache
fi

# The whole seconds of processor time that this shell's finished children have used.
processor_seconds() {
    local fields
    read -ra fields </proc/$$/stat
    echo $(((fields[15] + fields[16]) / $(getconf CLK_TCK)))
}

summary=$(printf '%-10s%8s%8s\n%-10s%6d s%6d s' step time cpu setup $SECONDS "$(processor_seconds)")
failures=0
for step; do
    printf '\n== %s\n' "$step"
    start=$SECONDS used=$(processor_seconds)
    # Not in a condition, where the shell would ignore -e inside the step.
    set +e
    (set -e; "step_$step")
    status=$?
    set -e
    verdict=passed
    ((status == 0)) || verdict=FAILED failures=$((failures + 1))
    summary+=$(printf '\n%-10s%6d s%6d s  %s' "$step" $((SECONDS - start)) $(($(processor_seconds) - used)) $verdict)
done
printf '\n%s\n%-10s%6d s%6d s\n' "$summary" total $SECONDS "$(processor_seconds)"
echo "steps: $(($# - failures)) passed, $failures failed"
((failures == 0))
