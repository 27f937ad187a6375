# shellcheck shell=sh
# TRACETSV_SIMD, and the sets of scans that it picks.

SCROLL=$FIXTURES/systrace2tsv/scroll.html

# with_set NAME: writes NAME.tsv, and any messages to err.
with_set() {
	: >err
	TRACETSV_SIMD=$1 systrace2tsv -t events "$SCROLL" 2>>err |
		TRACETSV_SIMD=$1 tsvsort -k payload >"$1.tsv" 2>>err
}

for next_set in sse2 avx2; do
	check "the $next_set and portable paths give the same bytes"
	vector=$next_set
	run() {
		grep -qw "$vector" /proc/cpuinfo || skip "no $vector"
		with_set portable
		silent
		equal "$(rows <portable.tsv)" "$(grep -c ' \[00.\] ' "$SCROLL")"
		with_set "$vector"
		silent
		same portable.tsv <"$vector.tsv"
	}
done

check 'a set that the processor does not offer gets a warning, and the same bytes'
run() {
	with_set ''
	silent
	with_set axv2
	says 'systrace2tsv: warning: TRACETSV_SIMD is "axv2"' 'tsvsort: warning' 'using portable'
	same .tsv <axv2.tsv
}
