# shellcheck shell=sh
# Holds the manual, --help and the real columns together, and runs the manual's examples.
# tests/examples/PAGE.sh lays out the files that a page's examples name.

squeezed() {
	awk '{ $1 = $1; print }'
}

# as_shown LINE: what an example printed is what the page shows, if it shows anything.
as_shown() {
	[ -s "$TMPDIR/shown" ] || return 0
	squeezed <"$TMPDIR/shown" | sed '${/^\.\.\.$/d;}' >"$TMPDIR/wanted"
	last='$'
	if [ "$(tail -n 1 "$TMPDIR/shown")" = ... ]; then
		last=$(wc -l <"$TMPDIR/wanted")
	fi
	sed -n "1,${last}p" "$TMPDIR/printed" | squeezed | diff "$TMPDIR/wanted" - ||
		fail "the example on line $1 prints something else"
}

for next_page in "$ROOT"/man/*.[157] "$ROOT/README"; do
	check "the examples of ${next_page##*/} print what it shows"
	page=$next_page
	run() {
		awk -f "$ROOT/tests/examples.awk" "$page" >"$TMPDIR/script"
		[ -s "$TMPDIR/script" ] || fail 'no examples'
		# shellcheck disable=SC1090 # the page decides
		. "$ROOT/tests/examples/${page##*/}.sh"
		# shellcheck disable=SC1091 # made above
		. "$TMPDIR/script"
	}
done

# described KIND: the names of that kind in the program's own tables.
described() {
	"$program" --describe | awk -F '\t' -v kind="$1" '$1 == kind { print $2 }'
}

# The options that tracetsv(7) describes for all programs, and for all converters.
common_options='output no-header spreadsheet quiet help version describe o q h V'
converter_options='table fields with-source lenient t f H'

for next_program in "$ROOT"/filters/*; do
	check "${next_program##*/}: --help and the man page have the same options"
	program=${next_program##*/}
	run() {
		# shellcheck disable=SC2086 # a list of words
		printf '%s\n' $common_options >common
		# shellcheck disable=SC2086 # a list of words
		[ "$program" = "${program%2tsv}" ] || printf '%s\n' $converter_options >>common
		{ described option && described letter; } | grep -vxFf common | sort >real
		awk '$1 == ".It" { for (i = 2; i < NF; i++) if ($i == "Fl") print $(i + 1) }' \
			"$ROOT/man/$program.1" | sed 's/^-//' | grep -vxFf common | sort -u | same real
		exits 0 "$program" --help
		for name in $(described option); do
			grep -q -e "--$name" out || fail "--help lacks --$name"
		done
	}

	check "$program: the man page has each table with its columns in order"
	run() {
		"$program" --describe | awk -F '\t' '
			$1 == "column" { print $4, $2, $3 == "optional" ? "Op" : "Li" }' >real
		# A table is ".Ss Table NAME", then ".It Li A , B", or ".It Op Li A" if optional.
		awk '/^\.S[sh]/ { name = $2 == "Table" ? $3 : "" }
			name != "" && $1 == ".It" && ($2 == "Li" || $2 == "Op") {
				for (i = 3; i <= NF; i++)
					if ($i != "," && $i != "Li")
						print name, $i, $2
			}' "$ROOT/man/$program.1" | same real
	}
done
