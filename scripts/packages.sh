#!/usr/bin/env bash
# Installs the Debian or Ubuntu packages that are missing for a purpose: demo, test or ci.
source "$(dirname "$0")/common.sh"

wanted=(gcc libc6-dev opencl-c-headers ocl-icd-opencl-dev)
compgen -G "${OCL_ICD_VENDORS:-/etc/OpenCL/vendors}/*.icd" >/dev/null || wanted+=(pocl-opencl-icd)
[[ $1 == demo ]] || wanted+=(
  g++ clang libclc-14 make cmake pkg-config git zip unzip mpich libmpich-dev
  libblas-dev liblapacke-dev liblapack-test gfortran libclblast-dev oclgrind
  python3-build python3-cffi python3-nose python3-pip python3-pygpu python3-pyopencl python3-pytest
  python3-scipy python3-setuptools python3-venv python3-wheel
)
[[ $1 != ci ]] || wanted+=(
  pocl-opencl-icd mypy shellcheck clang-19 libscalapack-mpich-dev
  gcc-mingw-w64-x86-64-win32 gcc-mingw-w64-i686-win32 lld wine wine64 wine32:i386
)

if ! have apt-get; then
  echo "This is not Debian or Ubuntu, so see that you have the equivalents of: ${wanted[*]}"
  exit
fi

missing=()
for package in "${wanted[@]}"; do
  dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing+=("$package")
done
((${#missing[@]})) || exit 0

echo "Missing packages: ${missing[*]}"
as_root=(env DEBIAN_FRONTEND=noninteractive)
if ((EUID != 0)); then
  have sudo || die "install them as root, and run this again"
  as_root=(sudo "${as_root[@]}")
fi
[[ ${missing[*]} != *:i386* ]] || "${as_root[@]}" dpkg --add-architecture i386
"${as_root[@]}" apt-get update -qq

# Not every release has every test's package. Such a test is then skipped.
offered=()
for package in "${missing[@]}"; do
  if [[ $(LC_ALL=C apt-cache policy "$package") == *"Candidate: "[0-9]* ]]; then
    offered+=("$package")
  else
    echo "This release has no $package."
  fi
done
((${#offered[@]})) || exit 0
echo "Installing them..."
"${as_root[@]}" apt-get -o DPkg::Lock::Timeout=300 install -y -qq --no-install-recommends --no-remove "${offered[@]}" >/dev/null
