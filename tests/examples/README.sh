# shellcheck shell=sh
cp "$FIXTURES/systrace2tsv/scroll.html" trace.html
cp "$FIXTURES/stacks2tsv/before.txt" perf.txt
cp "$FIXTURES/systrace2tsv/scroll.pftrace" app.pftrace
