# shellcheck shell=sh
cp "$FIXTURES/calltree2tsv/callgrind.out" .
