# shellcheck shell=bash
# Sourced by the packages' test runners.

# run_snippets PAGE LANGUAGE COMMAND... runs a page's code blocks in that language as one program.
run_snippets() {
  awk -v fence='```'"$2" '/^```/ { inside = $0 == fence; next } inside' "$1" >snippets
  [[ ! -s snippets ]] || "${@:3}" snippets
}
