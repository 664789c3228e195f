#!/usr/bin/env bash
# Assembles every vendor kernel for its target, with NVIDIA's ptxas.
source "$(dirname "$0")/../../scripts/common.sh"
for tool in clang ptxas; do have $tool || skip "$tool is needed"; done
[[ -f /usr/lib/clc/nvptx64--nvidiacl.bc ]] || skip "libclc is needed"

check "the vendor kernels" go -C "$root" test -count 1 -timeout 30m -tags assembler -run Assemble ./tests/kernels
conclude
