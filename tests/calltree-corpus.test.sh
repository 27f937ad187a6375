# shellcheck shell=sh
# calltree2tsv on the profiles of real producers, against figures that were worked out without it.

CORPUS=$SHARED/corpus/calltree
CASES=$SHARED/cases/calltree

# The greatest self cost by name alone, from the lines table; ties go to the first name by bytes.
top_function() {
	awk -F '\t' 'NR > 1 { sum[$1] += $6 }
		END {
			for (name in sum)
				if (!seen++ || sum[name] > sum[top] || (sum[name] == sum[top] && name < top))
					top = name
			printf "%s|%.0f\n", top, sum[top]
		}'
}

check 'every profile has the expected event, totals and top function'
run() {
	needs_corpus
	tail -n +2 "$CORPUS/EXPECTED.tsv" | tr '\t' '|' >expected
	while IFS='|' read -r file event self calls top; do
		exits 0 calltree2tsv "$CORPUS/$file"
		equal "$file $(total calls <out)" "$file $calls"
		[ -n "$event" ] || continue
		equal "$file $(head -n 1 out | cut -f 6) $(total "self_$event" <out)" \
			"$file self_$event $self"
		equal "$file $(calltree2tsv -q -t lines "$CORPUS/$file" | top_function)" "$file $top"
		equal "$(calltree2tsv -q -t records "$CORPUS/$file" | total "self_$event")" "$self"
		equal "$(calltree2tsv -q -t calls "$CORPUS/$file" | total calls)" "$calls"
	done <expected
}

check 'inclusive costs under --merge are exact with levels, and those of KCachegrind without'
run() {
	needs_corpus
	for file in cl-recs1.out cl-default.out cl-callers.out cl-mangled.out; do
		even=28045 odd=27997
		[ "$file" != cl-recs1.out ] || even=24045 odd=4000
		calltree2tsv -q --merge -f function,incl_Ir "$CORPUS/$file" |
			grep -E "^(fib|is_even|is_odd|checksum|main)$TAB" | sort |
			is 'checksum|271237' 'fib|317416' "is_even|$even" "is_odd|$odd" 'main|896275'
	done
	calltree2tsv "$CORPUS/cl-default.out" | tsvtop -k incl_Ir >top
	equal "$(grep -e ^function -e "^main$TAB" top | cells percent)" 89.46
}

check 'a function in a large cycle of a real program has the cost of the calls to it'
run() {
	needs_corpus
	for merge in '' --merge; do
		calltree2tsv ${merge:+"$merge"} "$SHARED/cases/faults/cycles-sqlite.out.gz" -f +exact |
			tsvwhere function=sqlite3_step -f incl_Ir,exact | is 'incl_Ir|exact' '162512929|yes'
	done
}

check 'compressed names and positions give what the plain ones give'
run() {
	needs_corpus
	for pair in 'records cl-base' 'calls cl-base' 'jumps cl-instr-jumps' 'jumps cl-base'; do
		calltree2tsv -q -t "${pair% *}" "$CORPUS/${pair#* }-abs.out.gz" | sort >plain
		calltree2tsv -q -t "${pair% *}" "$CORPUS/${pair#* }.out.gz" | sort | same plain
	done
	calltree2tsv "$CORPUS/cl-uncompressed.out" | cut -f 1-4,6- | sort >plain
	calltree2tsv "$CORPUS/cl-default.out" | cut -f 1-4,6- | sort | same plain
}

check 'cut and malformed profiles are reported, and an empty one among others is not'
run() {
	needs_corpus
	head -n 3000 "$CORPUS/cl-default.out" >in
	refuses 'cut short' calltree2tsv in
	for file in cl-parts.out cg-3.27.out; do
		head -n -20 "$CORPUS/$file" >in
		refuses 'cut short' calltree2tsv in
	done
	refuses 'compression.out:13: ' calltree2tsv "$CORPUS"/malformed/*
	exits 0 calltree2tsv "$CORPUS"/cl-threads.out*
	equal "$(total self_Ir <out)" $((1002238 + 68137 + 135977))
}

check 'the cases that trip other readers'
run() {
	needs_corpus
	calltree2tsv --no-header -t records -f instr,line,self_Ir,self_Dr \
		"$CASES/two-position-columns.out" | is '0x401a00|40|6|2' '0x401a04|40|9|0' \
		'0x401a10|42|30|10' '0x401a15|41|5|0' '0x401c00|70|60|15' '0x401c10|73|12|3'
	figures two-position-columns -q |
		is 'poll_loop|relay.c|1|1|50|50' 'on_packet|relay.c|3|1|72|72'
	figures call-from-inlined-code | is 'draw|render.c|0||33|181' 'clip_slow|clip.h|2||100|100' \
		'flush|render.c|1||48|48'
	figures recursion-inclusive | cut -f 1,3- |
		is 'php::usleep|1||900|900' 'descend|3||60|960' '{main}|0||40|1000'
	figures beyond-32-bits | cut -f 1,3- |
		is 'php::curl_exec|2||6500000001|6500000001' '{main}|0||5000000000|11500000001'
	figures summary-zero | is 'measured|bench.c|0||175|625' 'step|bench.c|5||450|450'
}
figures() {
	exits 0 calltree2tsv --no-header ${2:+"$2"} "$CASES/$1.out"
	silent
	cut -f 1,2,4-7 out
}
