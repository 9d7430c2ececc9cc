#!/usr/bin/env bash
# usage: install.sh FOLDER
# Installs Intel's runtime for CPUs, which has a licence of its own, and PoCL 7 there, unless that has been done: 1.3 GB.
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

if [[ ! -e pocl7/vendors/pocl.icd ]]; then
    conda=$(command -v micromamba mamba conda | head -n 1) || true
    [[ $conda ]] || { echo "install.sh: PoCL 7 comes from conda-forge; install micromamba first" >&2 && exit 1; }
    rm -rf pocl7
    "$conda" create --quiet --yes --prefix "$PWD/pocl7" --override-channels --channel conda-forge pocl-cpu=7.1
    cp -r pocl7/etc/OpenCL/vendors pocl7/vendors
fi
