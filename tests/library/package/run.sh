#!/bin/sh
# Installs the library, moves it, and uses it through its CMake package and through pkg-config.
# usage: run.sh CMAKE BUILD_FOLDER [SANITIZERS]
set -eu
cmake=$1
flags=${3:+-fsanitize=$3}
here=$(dirname "$0")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$cmake" --install "$2" --component library --prefix "$work/first"
mv "$work/first" "$work/prefix"
libraries=$(dirname "$(find "$work/prefix" -name libclpad.a)")

"$cmake" -S "$here" -B "$work/build" -DCMAKE_PREFIX_PATH="$work/prefix" -DCMAKE_CXX_FLAGS="$flags"
"$cmake" --build "$work/build"
"$work/build/with_clpad"
"$work/build/with_clpad_static"

# shellcheck disable=SC2046,SC2086 # the flags are lists of words
c++ $flags "$here/user.cpp" $(PKG_CONFIG_PATH="$libraries/pkgconfig" pkg-config --cflags --libs clpad) -o "$work/user"
LD_LIBRARY_PATH="$libraries" "$work/user"

echo "The shared library exports the header's functions and nothing else."
sed -n 's/^CLPAD_API.*\(clpad_[a-z_]*\)(.*/\1/p' "$work/prefix/include/clpad/clpad.h" | sort >"$work/declared"
nm -D --defined-only "$libraries/libclpad.so" | awk '{print $3}' | sort | diff "$work/declared" -

echo "Every name in the static library has the prefix."
nm -g --defined-only "$libraries/libclpad.a" | awk 'NF == 3 && $3 !~ /^(__odr_asan.)?clpad_/ {print; bad = 1} END {exit bad}'

echo "It needs only libc, libm and the OpenCL loader."
readelf -d "$libraries/libclpad.so" | awk '/NEEDED/ && !/\[(libc|libm|libpthread|libOpenCL|lib[a-z]*san)\.so|\[ld-/ {print; bad = 1} END {exit bad}'
