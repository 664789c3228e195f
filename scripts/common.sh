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

# compile and link_flags make a C program against the built library.
compile() { ${CC:-gcc} -O2 -Wall -Wextra -Werror -I"$BUILD_DIR/include" "$@"; }
link_flags=(-L"$BUILD_DIR/lib" "-Wl,-rpath,$BUILD_DIR/lib" -lclBLAS -lOpenCL -lm)

# Debian's Python packages belong to this interpreter, which may not be the first on the path.
python=${PYTHON:-/usr/bin/python3}

# check NAME COMMAND... is one test of a runner. The command's output is shown only if it fails.
# A runner ends with conclude.
failures=0 absences=0
check() {
  local output status
  set +e
  output=$(set -e && "${@:2}" 2>&1)
  status=$?
  set -e
  if ((status == 0)); then
    echo "ok      $1"
  else
    printf 'FAILED  %s (exit %d)\n%s\n' "$1" $status "$output"
    failures=$((failures + 1))
  fi
}

# without WHAT notes that some checks cannot run, and fails.
without() {
  echo "skipped: the checks that need $1"
  absences=$((absences + 1))
  return 1
}

# with TOOL says whether the checks that need a program, or a Python module, can run.
with() { have "$1" || "$python" -c "import $1" 2>/dev/null || without "$1"; }

conclude() { exit $((failures ? 1 : absences ? 77 : 0)); }

# expect TEXT COMMAND... succeeds if the command does, and prints the text.
expect() {
  local output
  output=$("${@:2}" 2>&1) && [[ $output == *"$1"* ]] && return
  printf 'wanted success and "%s" from %s, which printed:\n%s\n' "$1" "${*:2}" "$output"
  return 1
}
