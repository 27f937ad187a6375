# shellcheck shell=sh
cp "$FIXTURES/systrace2tsv/scroll.html" trace.html
cp "$FIXTURES/calltree2tsv/callgrind.out" callgrind.out.old
cp "$FIXTURES/calltree2tsv/callgrind.out.slower" callgrind.out.new
mkdir traces
cp trace.html traces/monday.html
gzip <"$FIXTURES/systrace2tsv/scroll-slower.html" >traces/tuesday.html.gz

prefix=$TMPDIR/prefix
mkdir -p "$prefix/share/tracetsv"
cp "$ROOT"/common/share/tracetsv* "$prefix/share/tracetsv"
export PARALLEL_HOME="$TMPDIR" PARALLEL_SHELL=sh

# There is no phone here, so this stands in for one.
adb() {
	cat "$FIXTURES/systrace2tsv/markers.ctrace"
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
