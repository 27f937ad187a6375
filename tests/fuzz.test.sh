# shellcheck shell=sh
# Each fuzz target gets through its seeds.

for source in "$ROOT"/tests/fuzz/*-*.c; do
	check "the fuzz target ${source##*/} gets through its seeds"
	name=$(basename "$source" .c)
	run() {
		# A fatal error abandons what was allocated.
		ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0
		find "$FIXTURES/${name%%-*}" -type f -print0 |
			exits 0 xargs -0 "$BUILD/tests/fuzz/$name"
	}
done
