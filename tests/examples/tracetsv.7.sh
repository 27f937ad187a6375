# shellcheck shell=sh
cp "$FIXTURES/systrace2tsv/scroll.html" trace.html
mkdir baseline results before after traces
for benchmark in baseline/parse baseline/render results/parse; do
	cp "$FIXTURES/calltree2tsv/callgrind.out" $benchmark.out
done
cp "$FIXTURES/calltree2tsv/callgrind.out.slower" results/render.out
for seed in 3141592 2718281 1414213 1732050 1618033; do
	awk -v frames=8 -v seed=$seed -f "$ROOT/tests/tools/scroll.awk" >before/$seed.html
	awk -v frames=8 -v seed=1$seed -v slower=1 -f "$ROOT/tests/tools/scroll.awk" >after/$seed.html
done
cp trace.html traces/monday.html
gzip <"$FIXTURES/systrace2tsv/scroll-slower.html" >traces/tuesday.html.gz

prefix=$TMPDIR/prefix
mkdir -p "$prefix/share/tracetsv"
cp "$ROOT"/common/share/tracetsv* "$prefix/share/tracetsv"
export PARALLEL_HOME="$TMPDIR" PARALLEL_SHELL=sh

# There is no phone here, so this stands in for one: the scroll, two frequencies and a binder call.
adb() {
	[ "$1" = pull ] || return 0
	python3 "$ROOT/tests/tools/pftrace.py" <<-'END' | cat "$FIXTURES/systrace2tsv/scroll.pftrace" - >app.pftrace
		bundle{cpu:2 event{time:5000016800000 cpu_frequency{1:600000 2:1}} event{time:5000060000000 cpu_frequency{1:1800000 2:1}}}
		bundle{cpu:3 event{time:5000050200000 tid:4100 50{1:9 3:610 5:0 6:31 7:16}} event{time:5000050250000 tid:610 51{1:9}} event{time:5000050500000 tid:610 50{1:10 4:4100 5:1}} event{time:5000050550000 tid:4100 51{1:10}}}
	END
}

# Debian's pandas belongs to Debian's Python.
if ! python3 -c 'import pandas' 2>/dev/null; then
	python3() {
		/usr/bin/python3 "$@"
	}
fi

# DuckDB is not in Debian, so its recipe is run only where it is installed.
if ! command -v duckdb >/dev/null; then
	sed '/^{ duckdb/,/^as_shown/d' "$TMPDIR/script" >"$TMPDIR/rest"
	mv "$TMPDIR/rest" "$TMPDIR/script"
fi
