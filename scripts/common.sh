# shellcheck shell=bash disable=SC2034
# Sourced by the build scripts and the test runners.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
BUILD_DIR=${BUILD_DIR:-$root/build}
[[ $BUILD_DIR == /* ]] || BUILD_DIR=$PWD/$BUILD_DIR
export BUILD_DIR

version=$(awk '/define clblasVersion/ { printf "%s%s", dot, $3; dot = "." }' "$root/include/clBLAS.version.h")

# Go preempts with a signal, which would interrupt the host's system calls and hangs under Wine.
go_ldflags="-s -w -X runtime.godebugDefault=asyncpreemptoff=1"

have() { command -v "$1" >/dev/null; }

die() {
  echo "build.sh: $*" >&2
  exit 1
}

go_build() {
  have go || die "Go $(awk '$1 == "go" { print $2 }' "$root/go.mod") or newer is needed"
  CGO_ENABLED=1 go -C "$root" build -trimpath -buildvcs=false "$@"
}

# skip ends a test runner that lacks a tool.
skip() {
  echo "skipped: $*"
  exit 77
}

# enter_scratch moves to a new folder outside the checkout, which is removed on exit.
enter_scratch() {
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  cd "$scratch"
}
