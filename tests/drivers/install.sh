#!/usr/bin/env bash
# usage: install.sh FOLDER
# Installs Intel's runtime for CPUs, which has a licence of its own, and PoCL 6 and 7 there, unless that has been done.
# Each gets a folder `vendors`, for OCL_ICD_VENDORS. This takes pip, and micromamba or conda.
set -euo pipefail
mkdir -p "$1"
cd "$1"

if [[ ! -e intel/vendors/intel.icd ]]; then
    python3 -m venv pip
    # Not --target, which leaves the libraries out.
    pip/bin/pip install --quiet --prefix intel --ignore-installed intel-opencl-rt==2026.2.1 intel-cmplr-lib-rt==2026.2.1
    mkdir -p intel/vendors
    echo "$PWD/intel/lib/libintelocl.so" >intel/vendors/intel.icd
fi

for version in 6.0 7.1; do
    folder=pocl${version%.*}
    [[ ! -e $folder/vendors/pocl.icd ]] || continue
    conda=$(command -v micromamba mamba conda | head -n 1) || true
    [[ $conda ]] || { echo "install.sh: PoCL comes from conda-forge; install micromamba first" >&2 && exit 1; }
    rm -rf "$folder"
    "$conda" create --quiet --yes --prefix "$PWD/$folder" --override-channels --channel conda-forge "pocl-cpu=$version"
    cp -r "$folder/etc/OpenCL/vendors" "$folder/vendors"
done
