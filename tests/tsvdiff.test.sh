# shellcheck shell=sh
# tsvdiff: pairing, order and gates.

columns='old|new|delta|delta_percent|old_count|new_count|status'

lay_pair() {
	table 'name|ticks' 'same|10' 'grew|60' 'gone|5' 'grew|40' 'fell|85' >old.tsv
	table 'extra|ticks|name' 'x|120|grew' 'x|10|same' 'x|55|fell' 'x|25|come' >new.tsv
}

# pair OLD NEW: two tables of ticks, from words such as a=1.
pair() {
	echo "name=ticks $1" | tr '= ' '\t\n' >old.tsv
	echo "name=ticks $2" | tr '= ' '\t\n' >new.tsv
}

check 'keys are summed and paired by column name, greatest absolute delta first'
run() {
	lay_pair
	exits 0 tsvdiff old.tsv new.tsv
	silent
	is "name|$columns" 'fell|85|55|-30|-35.29|1|1|changed' 'come||25|25|||1|added' \
		'grew|100|120|20|20.00|2|1|changed' 'gone|5||-5|-100.00|1||removed' <out
	tsvdiff -g 1 -k 2 old.tsv - <new.tsv | same out
	tsvdiff -a old.tsv new.tsv | tail -n 1 | is 'same|10|10|0|0.00|1|1|same'
	tsvdiff -n 2 old.tsv new.tsv | cells name | is fell come
	tsvdiff -k count old.tsv new.tsv | cells delta | is -1 -1 1
}

check 'ties keep the order of first appearance, OLD before NEW'
run() {
	pair 'z=1 s=1 y=1 x=1' 'w=1 x=2 v=1 s=1 z=0 u=0'
	tsvdiff old.tsv new.tsv | cells name | is z y x w v u
	tsvdiff -n 6 old.tsv new.tsv | cells name | is z y x w v u
}

check 'many keys are ranked as tsvsort ranks them'
run() {
	awk 'BEGIN { print "name\tticks"; for (i = 0; i < 50000; i++) print "k" i "\t1" }' >old.tsv
	awk 'BEGIN { print "name\tticks"; for (i = 0; i < 50000; i++) print "k" i "\t" 2 + i * 7919 % 997 }' >new.tsv
	tsvsort -k ticks:r new.tsv | cells name >wanted
	tsvdiff old.tsv new.tsv | cells name | same wanted
}

check 'arithmetic is exact, and a percentage is of the size of old'
run() {
	pair 'big=18446744073709551615 big=1 neg=-10 zero=0 part=0.1 part=0.2 blank= both=' \
		'big=18446744073709551617 neg=-5 zero=3 part=0.3 blank=2 both='
	tsvdiff -a old.tsv new.tsv | is "name|$columns" 'neg|-10|-5|5|50.00|1|1|changed' \
		'zero|0|3|3||1|1|changed' 'blank||2|2||1|1|changed' \
		'big|18446744073709551616|18446744073709551617|1|0.00|2|1|changed' \
		'part|0.3|0.3|0|0.00|2|1|same' 'both|||||1|1|same'
}

check 'an aggregate, a mask and several key columns'
run() {
	table 'status|name|dur_ns' 'a|frame 1|10' 'a|frame 2|21' >old.tsv
	table 'status|name|dur_ns' 'a|frame 3|31' >new.tsv
	tsvdiff -g status,name -k dur_ns:mean --mask old.tsv new.tsv |
		is "status|name|${columns}_2" 'a|frame #|15.50|31.00|15.50|100.00|2|1|changed'
}

check 'the default key is one that both tables have'
run() {
	table 'function|image|samples' 'f|libc|1' >old.tsv
	table 'image|samples' 'libc|2' >new.tsv
	tsvdiff old.tsv new.tsv | cells image | is libc
	table 'other|samples' >new.tsv
	refuses 'new.tsv:1: no column of both tables is a key' tsvdiff old.tsv new.tsv
	table 'image|ticks' >new.tsv
	refuses 'new.tsv:1: no column "samples"' tsvdiff old.tsv new.tsv
}

check 'without a gate, an empty input is a table with no rows'
run() {
	pair a=1 b=1
	exits 0 tsvdiff /dev/null new.tsv
	says 'is empty'
	is "name|$columns" 'b||1|1|||1|added' <out
	tsvdiff -q old.tsv /dev/null | cells status | is removed
	exits 0 tsvdiff /dev/null /dev/null
	same /dev/null <out
}

check '--fail-above compares the exact totals, whatever -n is'
run() {
	lay_pair
	exits 0 tsvdiff --fail-above 5% old.tsv new.tsv
	says 'total ticks: 200 -> 210 (+5.00%)' passed
	exits 1 tsvdiff -q -n 1 --fail-above 4.999 -o report old.tsv new.tsv
	says 'failed: the whole grew by more than 4.999%'
	equal "$(rows <report)" 1
	exits 0 tsvdiff --fail-above 0% new.tsv old.tsv
	pair a=100000000000000000000 a=105000000000000000001
	exits 1 tsvdiff --fail-above 5% old.tsv new.tsv
	pair a=1e-36 a=9e35
	exits 1 tsvdiff --fail-above 1000% old.tsv new.tsv
	equal "$(sed -n '1s/.* -> //p' err)" 900000000000000000000000000000000000
	pair a=0 a=1
	exits 1 tsvdiff --fail-above 1000% old.tsv new.tsv
}

check 'a gate on means is not swayed by rounding'
run() {
	pair 'a=1 a=1 a=0' 'a=2 a=2 a=0'
	exits 0 tsvdiff -k ticks:mean --fail-above 100% --fail-each 100% old.tsv new.tsv
	says 'overall ticks_mean: 0.67 -> 1.33 (+100.00%)'
	exits 1 tsvdiff -k ticks:mean --fail-above 99.999999% old.tsv new.tsv
	pair 'a=1 a=0 a=0' "a=334 $(seq 999 | sed 's/.*/a=0/' | xargs)"
	exits 0 tsvdiff -k ticks:mean --fail-each 0.2% old.tsv new.tsv
	exits 1 tsvdiff -k ticks:mean --fail-each 0.1999% old.tsv new.tsv
}

check 'the total of an inclusive weight is that of its self cost'
run() {
	table 'function|self_Ir|incl_Ir' 'main|100|100' >old.tsv
	table 'function|self_Ir|incl_Ir' 'main|1|101' 'work|100|100' >new.tsv
	exits 0 tsvdiff -k incl_Ir --fail-above 2% old.tsv new.tsv
	says 'total self_Ir: 100 -> 101'
}

check '--fail-each sees every key, and --min-delta excuses small growth'
run() {
	lay_pair
	exits 1 tsvdiff -n 1 --fail-each 1000% old.tsv new.tsv
	says '"come": nothing -> 25' 'failed: 1 key grew'
	exits 1 tsvdiff --fail-each 10% --min-delta 20 old.tsv new.tsv
	says '"grew": 100 -> 120 (+20.00%)' '2 keys grew by at least 20 and by more than 10%'
	exits 0 tsvdiff --fail-each 10% --min-delta 26 old.tsv new.tsv
	says '200 -> 210' 'passed: no key grew'
	table 'name|dur_ns' 'a|1000' >old.tsv
	table 'name|dur_ns' 'a|2500' >new.tsv
	exits 1 tsvdiff --fail-each 5% --min-delta 1.5us old.tsv new.tsv
	exits 0 tsvdiff --fail-each 5% --min-delta 1ms old.tsv new.tsv
}

check 'a gate with nothing to compare exits 2'
run() {
	pair a=1 a=
	table 'name|ticks' >header.tsv
	for gate in --fail-above --fail-each; do
		refuses 'is empty' tsvdiff "$gate" 5% old.tsv /dev/null
		refuses 'header.tsv: has no rows' tsvdiff "$gate" 5% header.tsv old.tsv
		refuses 'new.tsv: column "ticks" is empty in every row' tsvdiff "$gate" 5% old.tsv new.tsv
	done
	refuses 'empty in every row' tsvdiff -k ticks:distinct --fail-above 5% old.tsv new.tsv
}

check 'bad usage, bad input and a full disk exit 2'
run() {
	pair a=1 a=x
	refuses 'needs two tables' tsvdiff old.tsv
	refuses 'only one of' tsvdiff - -
	refuses 'a percentage' tsvdiff --fail-above -1% old.tsv old.tsv
	refuses 'only limits --fail-each' tsvdiff --min-delta 1 old.tsv old.tsv
	refuses 'is a time' tsvdiff --fail-each 1% --min-delta 1ms old.tsv old.tsv
	refuses 'needs an amount' tsvdiff --fail-each 1% --min-delta much old.tsv old.tsv
	refuses new.tsv:2: tsvdiff old.tsv new.tsv
	refuses missing.tsv tsvdiff old.tsv missing.tsv
	refuses 'No space' tsvdiff -o /dev/full old.tsv old.tsv
}

check 'the table for a terminal has units'
run() {
	table 'name|dur_ns' 'draw|2000000' >old.tsv
	table 'name|dur_ns' 'draw|3500000' >new.tsv
	exits 0 tsvdiff --format table old.tsv new.tsv
	grep -q '^draw  *2.00 ms  *3.50 ms  *1.50 ms  *75.00%' out
}

check 'a real regression is found, and gated'
run() {
	needs_corpus
	calltree2tsv "$SHARED/corpus/calltree/cl-default.out" >old.tsv
	calltree2tsv "$SHARED/corpus/calltree/cl-default-slower.out" >new.tsv
	tsvdiff -n 1 old.tsv new.tsv | cut -f 1,4 | is 'function|delta' "fib'2|196185"
	exits 1 tsvdiff --fail-above 5% old.tsv new.tsv
	exits 0 tsvdiff --fail-above 25% old.tsv new.tsv
}

check 'two real traces compare within the width of a terminal'
run() {
	needs_corpus
	for side in a b; do
		systrace2tsv -q "$SHARED/corpus/systrace/launcher-2021-$side.html.gz" >$side.tsv
	done
	exits 0 env COLUMNS=100 tsvdiff -g name -k dur_ns:mean --mask --format table a.tsv b.tsv
	grep -q '^HIDL::ISensors::.*  30.75 ms  *23.84 ms  *-6.91 ms' out
	[ "$(LC_ALL=C.UTF-8 wc -L <out)" -le 100 ] || fail 'a line is too wide'
}
