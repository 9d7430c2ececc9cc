#!/usr/bin/env bash
# Installs the Debian or Ubuntu packages that clpad needs and this machine lacks, as root or through sudo.
#
# usage: scripts/setup.sh [--list] [GROUP...]
#   build     to build clpad and run it on the CPU; always included
#   lint      the formatter and the linters
#   test      test libraries, and the real programs that the tests check
#   real      those, and the larger programs of tests/real/run.py
#   fuzz      libFuzzer
#   deb       to make a .deb and a wheel
#   venv      to install from PyPI
#   --list    print the groups' packages and install nothing
#
# CLPAD_LLVM=19 picks a version of LLVM. Otherwise it is the oldest from 16 on that is installed, or else on offer.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

packages_of() {
    case $1 in
    build) echo gcc libc6-dev cmake ninja-build "clang-$llvm" "libclang-$llvm-dev" libjansson-dev libxxhash-dev libdw-dev \
        ocl-icd-opencl-dev ocl-icd-libopencl1 pocl-opencl-icd ;;
    lint) echo "clang-format-$llvm" "clang-tidy-$llvm" shellcheck flake8 mypy python3-pytest libcmocka-dev ;;
    test) echo libcmocka-dev g++ pkgconf git "llvm-$llvm" python3 python3-jsonschema groff-base zsh gdb \
        clblast-tests clfft-client piglit python3-pyopencl python3-mako python3-pytest ;;
    real) packages_of test && echo hashcat python3-opencv python3-venv ;;
    fuzz) echo "libclang-rt-$llvm-dev" "llvm-$llvm" libcmocka-dev python3 ;;
    venv) echo python3-venv ;;
    deb) echo dpkg-dev file python3-venv ;;
    *) fail "there is no group '$1'; see --help" ;;
    esac
}

is_installed() { [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]]; }

apt_get() {
    local command=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300 "$@")
    if ((EUID == 0)); then
        "${command[@]}"
    elif command -v sudo >/dev/null; then
        sudo "${command[@]}"
    else
        fail "packages are missing and there is no sudo; run 'scripts/setup.sh ${groups[*]}' as root"
    fi
}

updated=false
update_once() {
    # One dead third-party source fails the update, yet the lists that matter may have arrived.
    $updated || apt_get update >&2 || echo "setup.sh: going on with the package lists at hand" >&2
    updated=true
}

offered_llvm() {
    local version
    for version in $(llvm_versions); do
        [[ $(apt-cache show "libclang-$version-dev" 2>/dev/null) ]] && echo "$version" && return
    done
    return 1
}

list=false
groups=(build)
for argument; do
    case $argument in
    -h | --help) usage && exit ;;
    --list) list=true ;;
    *) groups+=("$argument") ;;
    esac
done

if ! command -v apt-get >/dev/null; then
    echo "setup.sh: this is not Debian or Ubuntu, so nothing is installed; docs/install.md lists what clpad needs" >&2
    exit 0
fi
if ! llvm=$(installed_llvm); then
    $list || update_once
    llvm=$(offered_llvm) || fail "apt offers no libclang ${CLPAD_LLVM:-16 or later}; Debian 12 and Ubuntu 24.04 have 16"
fi
wanted=$(for group in "${groups[@]}"; do packages_of "$group"; done | tr ' ' '\n' | sort -u)
if $list; then
    echo "$wanted"
    exit
fi

missing=()
for package in $wanted; do is_installed "$package" || missing+=("$package"); done
if ((${#missing[@]})); then
    echo "Installing ${missing[*]}"
    update_once
    apt_get install --yes --no-install-recommends "${missing[@]}"
fi
