#!/usr/bin/env bash
# Fills a folder with the compilers that tests/hardware/check.sh needs, unless an earlier run has. It
# takes Debian and micromamba. AMD's compiler is clang-19, which packages.sh installs.
# usage: compilers.sh FOLDER
source "$(dirname "$0")/common.sh"
folder=${1:?usage: compilers.sh FOLDER}

# from_debian NAME RELEASE PACKAGE...
from_debian() {
  [[ ! -d $folder/$1 ]] || return 0
  echo "Unpacking ${*:3} from $2..."
  rm -rf "$folder/$1.partial"
  "$root/scripts/unpack.sh" "$folder/$1.partial" "${@:2}"
  mv "$folder/$1.partial" "$folder/$1"
}

from_debian mesa-newest trixie-backports mesa-opencl-icd &
from_debian mesa trixie mesa-opencl-icd
wait $!
from_debian intel bookworm intel-opencl-icd &
[[ -d $folder/rocm/lib/amdgcn ]] || micromamba create -y -q -p "$folder/rocm" -c conda-forge --no-deps rocm-device-libs=6.4.3
wait $!
