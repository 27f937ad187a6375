# shellcheck shell=sh

reference() {
	python3 "$ROOT/tests/tools/reference.py" "$@"
}

check 'random tables come out as from a plain sort: in memory, spilled, and on one thread'
run() {
	reference table 1 6000 >t.tsv
	for keys in int int:r,mixed figure:nr mixed:r,id:r name:f,figure name:v,long:r long:vf mixed:s deep deep:r,int; do
		reference sort "$keys" <t.tsv >expected
		for option in -S1G -S1M -S40K --parallel=1; do
			tsvsort "$option" -k "$keys" t.tsv | cmp - expected
		done
		tsvsort -c -k "$keys" expected
		reference sort "$keys" unique <t.tsv >expected
		tsvsort -u -k "$keys" t.tsv | cmp - expected
		tsvsort -u -S 100K -k "$keys" t.tsv | cmp - expected
	done
}

check 'a table that is big enough for threads comes out the same too'
run() {
	reference table 2 70000 >t.tsv
	for keys in name,int:r long; do
		reference sort "$keys" <t.tsv >expected
		tsvsort --parallel 3 -k "$keys" t.tsv | cmp - expected
	done
}

check 'numbers go by value before text, and empty cells last either way'
run() {
	table 'n|i' 'b|1' '|2' '1e400|3' '0x10|4' '-1e-400|5' '9007199254740993|6' '9007199254740992|7' '16.0|8' >t.tsv
	equal "$(tsvsort t.tsv | cells i | xargs)" '5 4 8 7 6 3 1 2'
	equal "$(tsvsort -r -k n t.tsv | cells i | xargs)" '1 3 6 7 4 8 5 2'
	equal "$(tsvsort -r -k n:r -k i t.tsv | cells i | xargs)" '5 8 4 7 6 3 1 2'
}

check 'a row longer than the memory is sorted whole'
run() {
	{ echo a && seq 300000 | tr -d '\n' | sed 's/^/x/' && printf '\nb\ny\n'; } >t.tsv
	for size in 1G 10K; do
		equal "$(tsvsort -S "$size" t.tsv | awk '{ print length }' | xargs)" '1 1 1688896 1'
	done
}

check '-m merges more files than may be open, stably, and refuses an unsorted one'
run() {
	for n in $(seq 10 70); do
		table 'k|file' "1|$n" "$n|$n" >"$n.tsv"
	done
	tsvsort -k k ./*.tsv >expected
	# shellcheck disable=SC3045 # every sh that we know has it
	(ulimit -n 20 && tsvsort -m -k k ./*.tsv) | same expected
	tsvsort -mu -k k 1[01].tsv | is 'k|file' '1|10' '10|10' '11|11'
	table 'k|file' '2|x' '1|x' >bad
	refuses 'bad:3: row is out of order' tsvsort -m -k k 10.tsv bad
}

check '-c says where the order breaks, and -N takes keys by number'
run() {
	table a 1 1 0 | exits 1 tsvsort -c
	says ':4: row is out of order'
	table a 1 1 | exits 1 tsvsort -cu
	table 'b|2' 'a|10' 'b|2' | tsvsort -N -k 2:r | is 'a|10' 'b|2' 'b|2'
	table '' b a | tsvsort -N | is a b ''
	table a | refuses 'unknown flag' tsvsort -k a:x
	table a | refuses 'more than one' tsvsort -k a:ns
	refuses 'a size such as' tsvsort -S 5X
	table a 2 1 | tsvsort -S 10% | is a 1 2
}

check 'a full or missing temporary disk is a clear error, and nothing is left'
run() {
	seq 200000 >t.tsv
	mkdir spill
	(ulimit -f 100 && refuses 'spill: cannot write a temporary file' tsvsort -S 1M -T spill t.tsv)
	equal "$(ls -A spill)" ''
	refuses 'none: cannot make a temporary file' tsvsort -S 1M -T none t.tsv
}

check 'a word such as NaN among numbers gets one warning, and among text none'
run() {
	for word in NaN -nan NA N/A null inf -Infinity '\N'; do
		table v "$word" 2.5 "$word" | exits 0 tsvsort -k v:r
		says ':2: warning:' "$word" 'above every number'
		equal "$(wc -l <err)" 1
		is v "$word" "$word" 2.5 <out
	done
	table v 1 2 NaN >t.tsv
	for option in -kv -m -c; do
		exits 0 tsvsort "$option" t.tsv
		says 't.tsv:4: warning: "NaN"'
	done
	table 'a|b|c' '|1|1' 'null|null|NaN' '|draw|2' | exits 0 tsvsort -k a,b,c:s
	silent
}
