# shellcheck shell=sh
systrace2tsv "$FIXTURES/systrace2tsv/scroll.html" >slices.tsv
