# shellcheck shell=sh
cp "$FIXTURES"/calltree2tsv/callgrind.out* "$FIXTURES"/systrace2tsv/scroll*.html .
