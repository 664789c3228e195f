#!/usr/bin/env bash
# Runs every linter. .ci/run installs them.
source "$(dirname "$0")/common.sh"
cd "$root"

mapfile -t shell_files < <(git ls-files --cached --others --exclude-standard '*.sh' .ci/run)

export CGO_CFLAGS="-O2 -Werror" # With the same flags, the three tools for Go share one build.
check "C warnings in cgo" go build ./...
check "go vet" go vet ./...
check "C warnings in the preloaded library" "${CC:-gcc}" -Wall -Wextra -Werror -fsyntax-only -Iinclude preload/*.c
check golangci-lint golangci-lint run ./...
check ruff ruff check --no-cache .
check mypy mypy --cache-dir="$BUILD_DIR/obj/mypy" --ignore-missing-imports --disallow-untyped-defs \
  bindings/python/clblas examples/*.py examples/python/*.py
check shellcheck shellcheck "${shell_files[@]}"
conclude
