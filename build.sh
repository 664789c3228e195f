#!/usr/bin/env bash
# Builds, tests and installs the library. The work is in scripts/.
set -euo pipefail

usage() {
  cat <<'TEXT'
usage: ./build.sh [COMMAND]

  (none)            build into build/{lib,include,bin}
  lib               build only the library and its headers
  demo              install what is missing, build, and run a checked example
  test [SUITE...]   install what is missing, build, and run the tests
  test slow         the same for the slow suites, which test alone leaves out
  lint              run the linters
  install PREFIX    build, and install under $DESTDIR/PREFIX
  uninstall PREFIX  remove what install put there
  windows           cross-build the DLLs into build/{win64,win32}
  dist              make a Linux tarball, a Windows zip and a Python wheel in build/dist

BUILD_DIR=DIR builds there instead of in build/.
GCC10_ABI=1 builds for x86-64 binaries from gcc 10 or older (see docs/install.md).
TEXT
}

root=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=scripts/common.sh
source "$root/scripts/common.sh"

case ${1:-all} in
  all) "$root/scripts/lib.sh" && exec "$root/scripts/programs.sh" ;;
  lib | demo | test | lint | install | uninstall | windows | dist) exec "$root/scripts/$1.sh" "${@:2}" ;;
  help | -h | --help) usage ;;
  *) usage >&2 && exit 2 ;;
esac
