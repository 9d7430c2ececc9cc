#!/usr/bin/env bash
# Runs the formatter and the linters. Any finding fails.
#
# usage: scripts/lint.sh [PART...]
#   format    clang-format, on the C code and the device code
#   tidy      clang-tidy, on the C code
#   shell     shellcheck
#   python    flake8, and mypy --strict outside tests/
#   fix       rewrite the files that 'format' objects to; the only part that is not run by default
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

folders=(bench examples include packaging python scripts src tests)
llvm=$(installed_llvm) && suffix=-$llvm || suffix=

# Not the kernels of the tests and examples: their expected findings go by line.
formatted() { find "${folders[@]}" \( -name '*.[ch]' -o -name '*.cpp' -o -path 'src/*.cl' \) -print0; }

part_format() { formatted | xargs -0 "clang-format$suffix" --dry-run --Werror; }

part_fix() { formatted | xargs -0 "clang-format$suffix" -i; }

part_tidy() {
    configure strict || return
    # Files of other projects, such as the tests' sample users of the library, are not in the database.
    find "${folders[@]}" -name '*.c' -print0 |
        while IFS= read -r -d '' file; do
            if grep -qF "/$file\"" build/strict/compile_commands.json; then printf '%s\0' "$file"; fi
        done |
        xargs -0 -n 4 -P "$jobs" "clang-tidy$suffix" -p build/strict --quiet --extra-arg=-fno-caret-diagnostics |
        sed -En '/: (error|warning): /p' # without the analyser's paths, which run to hundreds of lines
}

part_shell() {
    find .ci/run "${folders[@]}" \( -name '*.sh' -o -name '*.bash' -o -path .ci/run \) -print0 |
        xargs -0 shellcheck --external-sources
}

part_python() {
    local status=0
    flake8 "${folders[@]}" || status=1
    find "${folders[@]}" -path tests -prune -o -name '*.py' -print0 |
        xargs -0 mypy --strict --cache-dir build/mypy --no-error-summary || status=1
    return $status
}

[[ ${1:-} != -h && ${1:-} != --help ]] || { usage && exit; }
(($#)) || set -- format shell python tidy
for part; do declare -F "part_$part" >/dev/null || fail "there is no part '$part'; see --help"; done
failed=()
for part; do "part_$part" || failed+=("$part"); done
((${#failed[@]} == 0)) || fail "findings from: ${failed[*]}"
echo "No findings from: $*"
