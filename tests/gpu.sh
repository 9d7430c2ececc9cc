#!/usr/bin/env bash
# Runs the cases and benchmarks on an NVIDIA GPU, which the ordinary tests do not need.
#   tests/gpu.sh BUILD_FOLDER [PART...]     the parts are below; all by default but `real`, `replays` and `dynamics`
# SEEDS, FLOW_SEEDS, VALUE_SEEDS, RACE_SEEDS, UNWRITTEN_SEEDS, RELAUNCH_SEEDS, LOCKSTEP_SEEDS and ORDINARY_SEEDS say
# how many kernels are generated.
# CASE_PYTHON names an interpreter that has PyOpenCL. SUITES says which real programs run.
# The build folder may have been made on another machine: only its programs are used.
set -u
build=$(realpath "${1:?usage: tests/gpu.sh BUILD_FOLDER [PART...]}")
shift
cd "$(dirname "$0")/.." || exit
export CASE_PLATFORM=${CASE_PLATFORM:-NVIDIA}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cases=tests/cases

score() { python3 $cases/score.py "$build/bin/clpad" --host "$build/tests/run_case" --verbose "$@"; }

part() {
    case $1 in
    cases)
        score --options='--checks memory' $cases/{basic,reported,tricky} \
            --kinds clean,out-of-bounds,misaligned,underaligned-base,local-overflow,bad-launch,build-error || return
        score $cases/{basic,reported,tricky,speed} || return
        score --exact --options=--no-shortcuts $cases/{memory,group,nvidia}
        ;;
    trust)
        score --exact $cases/{trust,lockstep} || return
        python3 $cases/generate_ordinary.py "$work/ordinary" --count "${ORDINARY_SEEDS:-200}"
        python3 $cases/compare.py "$build/bin/clpad" "$build/tests/run_case" "$work/ordinary"
        ;;
    lockstep)
        python3 $cases/generate_lockstep.py "$work/lockstep" --count "${LOCKSTEP_SEEDS:-100}"
        score "$work/lockstep" || return
        # Without the check for races, the order of other accesses is the compiler's affair, as it is plain.
        mapfile -t volatile < <(grep -l volatile "$work"/lockstep/*.cl)
        score --options='--checks memory' "${volatile[@]}"
        ;;
    host)
        score --exact $cases/host || return
        CASE_SECOND_QUEUE=1 score --exact $cases/{memory,group,trust,lockstep} || return
        python3 tests/layer/sequences.py "$build/bin/clpad" "$build/tests/layer/layer_commands"
        ;;
    global)
        score --exact --repeat 10 $cases/{global,undefined} || return
        python3 $cases/generate_races.py "$work/races" --count "${RACE_SEEDS:-300}"
        score --exact "$work/races" || return
        python3 bench/overhead.py --checks global-race "$build/bin/clpad" "$build/tests/run_case" $cases/{speed,irregular}/*.cl
        ;;
    unwritten)
        python3 $cases/generate_unwritten.py "$work/unwritten" --count "${UNWRITTEN_SEEDS:-300}"
        score --exact $cases/unwritten "$work/unwritten"
        ;;
    relaunch)
        python3 $cases/generate_relaunches.py "$work/relaunch" --count "${RELAUNCH_SEEDS:-300}"
        score --exact $cases/relaunch "$work/relaunch"
        ;;
    ahead)
        CASE_AHEAD=1 CLPAD_CACHE_DIR=$work/cache score --exact --options=--no-shortcuts \
            $cases/{memory,group,trust,lockstep,global,undefined,unwritten,relaunch,host}/*.cl
        ;;
    repeat) score --repeat 10 $cases/{basic,reported,tricky,speed} ;;
    generated)
        python3 $cases/generate.py "$work" --count "${SEEDS:-300}" --without-barriers $cases/speed/*.cl
        score --exact "$work"
        ;;
    flow)
        python3 $cases/generate_flow.py "$work/flow" --count "${FLOW_SEEDS:-100}"
        score "$work/flow"
        ;;
    values)
        python3 $cases/generate_values.py "$work/values" --count "${VALUE_SEEDS:-240}"
        score "$work/values"
        ;;
    layer)
        for suite in api builders command host loaders lockstep replay reuse sameness shadows trail trouble written; do
            CLPAD_BUILD=$build python3 tests/layer/test_$suite.py || return
        done
        ;;
    library)
        for test in "$build"/tests/library/test_library_{errors,kernels,placements,probe,queues,tuner}; do
            CLPAD_TEST_LAYOUTS=12 "$test" || return
        done
        "$build/bench/bench_placement" && "$build/bench/bench_launch"
        ;;
    dynamic)
        score --exact --options=--dynamic-arrays $cases/dynamic || return
        score --exact --options='--dynamic-arrays --local-mem-size 1K' $cases/dynamic || return
        CLPAD_BUILD=$build python3 -B tests/library/test_dynamic.py || return
        python3 bench/dynamic_arrays.py "$build/bin/clpad" "$build/tests/run_case"
        ;;
    profile)
        score --options=--profile $cases/profile || return
        python3 bench/profile/advice.py "$build/bin/clpad" "$build/tests/run_case" || return
        python3 bench/profile/model.py "$build/bin/clpad" "$build/tests/run_case"
        ;;
    real)
        # Not all of these programs can choose a platform, so the loader offers only the one.
        mkdir "$work/vendors" && cp "${OCL_ICD_VENDORS:-/etc/OpenCL/vendors}"/*"${CASE_PLATFORM,,}"*.icd "$work/vendors" || return
        read -ra suites <<<"${SUITES:-}"
        env -u OCL_ICD_FILENAMES OCL_ICD_VENDORS="$work/vendors/" python3 tests/real/run.py "$build/bin/clpad" "${suites[@]}"
        ;;
    replays) python3 tests/real/replays.py "$build/bin/clpad" ;;
    python)
        tests/python/assemble.sh "$build" "$work/site"
        PYOPENCL_CTX=$CASE_PLATFORM PYTHONPATH=$work/site:${PYTHONPATH:-} "${CASE_PYTHON:-python3}" -B tests/python/test_program.py
        ;;
    dynamics) python3 bench/dynamics.py "$build/bin/clpad" ;;
    sanitizer) python3 bench/peers.py sanitizer "$build/bin/clpad" "$build/tests/run_case" ;;
    overhead)
        python3 bench/launches.py "$build/bin/clpad" "$build/bench/bench_launches" || return
        python3 bench/overhead.py --clblast "$build/bin/clpad" "$build/tests/run_case" $cases/{speed,irregular}/*.cl || return
        python3 bench/overhead.py --reuse "$build/bin/clpad" "$build/tests/run_case" $cases/{speed,irregular}/*.cl
        ;;
    *) echo "tests/gpu.sh: no part named '$1'" >&2 && return 2 ;;
    esac
}

[ $# -gt 0 ] || set -- cases trust lockstep host global unwritten relaunch ahead repeat generated flow values layer library dynamic python profile overhead sanitizer
"$build/bin/clpad" devices
status=0
for name; do
    echo "== $name"
    start=$SECONDS
    part "$name" || status=1
    echo "($((SECONDS - start)) s)"
done
exit $status
