# shellcheck shell=bash disable=SC2034
# Sourced by the build scripts and the test runners.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
BUILD_DIR=${BUILD_DIR:-$root/build}
[[ $BUILD_DIR == /* ]] || BUILD_DIR=$PWD/$BUILD_DIR
export BUILD_DIR

version=$(awk '/define clblasVersion/ { printf "%s%s", dot, $3; dot = "." }' "$root/include/clBLAS.version.h")
go_version=$(awk '$1 == "go" { print $2 }' "$root/go.mod")

have() { command -v "$1" >/dev/null; }

die() {
  echo "build.sh: $*" >&2
  exit 1
}

need_go() { have go || die "Go $go_version or newer is needed"; }

go_build() {
  need_go
  CGO_ENABLED=1 go -C "$root" build -trimpath -buildvcs=false "$@"
}

# shellcheck source=scripts/go-runtime.sh
source "$root/scripts/go-runtime.sh"

# A test runner exits with one of these if it lacks a tool and nothing failed.
skipped_whole=77 skipped_part=78

# leave_out TEXT tells of checks that cannot run, now and in the closing report of test.sh.
leave_out() {
  echo "skipped: $*"
  echo "$*" >>"${LEFT_OUT:-/dev/null}"
}

# skip REASON ends a test runner that can do nothing.
skip() {
  leave_out "every check: $*"
  exit $skipped_whole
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
  local output status started=$SECONDS
  set +e
  output=$(set -e && "${@:2}" 2>&1)
  status=$?
  set -e
  if ((status == 0)); then
    echo "ok      $1$( ((SECONDS - started < 10)) || echo " ($((SECONDS - started)) s)")"
  else
    printf 'FAILED  %s (exit %d)\n%s\n' "$1" $status "$output"
    failures=$((failures + 1))
  fi
}

# without WHAT notes that some checks cannot run, and fails.
without() {
  leave_out "the checks that need $1"
  absences=$((absences + 1))
  return 1
}

# with TOOL check NAME COMMAND... makes a check that needs a program or a Python module, or names it as
# left out. One `with` may lead to another. With nothing after TOOL, it says whether that is there.
with() {
  local rest=("${@:2}")
  if have "$1" || "$python" -c "import $1" 2>/dev/null; then
    "${rest[@]}"
  elif (($# == 1)); then
    without "$1"
  else
    while [[ ${rest[0]} == with ]]; do rest=("${rest[@]:2}"); done
    leave_out "\"${rest[1]}\", which needs $1"
    absences=$((absences + 1))
  fi
}

conclude() { exit $((failures ? 1 : absences ? skipped_part : 0)); }

# expect TEXT COMMAND... succeeds if the command does, and prints the text.
expect() {
  local output
  output=$("${@:2}" 2>&1) && [[ $output == *"$1"* ]] && return
  printf 'wanted success and "%s" from %s, which printed:\n%s\n' "$1" "${*:2}" "$output"
  return 1
}
