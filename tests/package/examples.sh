#!/usr/bin/env bash
# Each example builds and runs by the commands in its first comment, with nothing beside it but the kernels.
# usage: examples.sh CMAKE BUILD_FOLDER
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

# Not in $work: a shell would split the flags from pkg-config at the space in that.
prefix=$(mktemp -d /tmp/clpad-prefix-XXXXXX)
trap 'rm -rf "$work" "$prefix"' EXIT
"$1" --install "$2" --prefix "$prefix" >/dev/null
libraries=$(dirname "$(find "$prefix" -name libclpad.a)")
export PATH=$prefix/bin:$PATH PKG_CONFIG_PATH=$libraries/pkgconfig LD_LIBRARY_PATH=$libraries

shopt -s globstar
for example in "$root"/examples/**/*.c; do
    commands=$(sed -n '1,/\*\//s/^ \*     //p' "$example")
    [[ $commands == *"cc ${example##*/}"* ]] || fail "$example does not say how to build it"
    cd "$(mktemp -d -p "$work")"
    cp "$example" "${example%/*}"/*.cl .
    bash -ex <<<"$commands" || fail "the commands in $example failed"
done
