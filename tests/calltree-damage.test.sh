# shellcheck shell=sh
# calltree2tsv: damaged input, and the limits.

DEMO=$FIXTURES/calltree2tsv/callgrind.out

profile() {
	printf '%s\n' "$@" >in
}

check 'a profile that is cut anywhere is reported, and no cost is made up'
run() {
	calltree2tsv -t records "$DEMO" >whole
	for size in $(seq 19 53 $(($(wc -c <"$DEMO") - 16))); do
		head -c "$size" "$DEMO" >in
		refuses 'cut short' calltree2tsv -t records in
		[ "$size" -lt 400 ] || head -n "$(wc -l <out)" whole | same out
	done
}

check 'damage leaves the sound rows and the other inputs, and --lenient forgives it'
run() {
	profile 'creator: callgrind-3.19.0' 'events: Ir' fn=f '1 5'
	refuses 'in:4: the profile is cut short: its totals: line' calltree2tsv in "$DEMO"
	equal "$(total self_Ir <out)" 220719
	exits 0 calltree2tsv --lenient in
	says 'warning: the profile is cut short'
	gzip <"$DEMO.jumps" | head -c 2000 >in
	exits 2 calltree2tsv in
	equal "$(wc -l <err)" 1
}

check 'each producer is held to its own ending'
run() {
	profile 'cmd: a' 'events: Ir' fn=f '1 5'
	refuses 'its summary: line is missing' calltree2tsv in
	echo 'summary: 6' >>in
	refuses 'add up to 5, but summary: says 6' calltree2tsv in
	profile 'creator: xtree-1' 'events: A' fn=f '1 5' 'part: 2' '1 1' 'totals: 1'
	refuses 'in:5: the profile is cut short' calltree2tsv in
	profile 'creator: xdebug 3.2.0' 'events: A' fn=f '1 5'
	exits 0 calltree2tsv in
	says 'may be cut short'
	printf '1 2' >>in
	refuses 'in:5: the profile is cut short inside this line' calltree2tsv in
	profile 'events: A' fn=f cfn=g 'calls=1 0'
	refuses 'a calls= line has no cost line' calltree2tsv in
}

check 'a call without its cost line takes no other line for it'
run() {
	profile 'events: A' fn=f cfn=g 'calls=5 0' 'calls=1 0' '1 2' 'calls=7 0' fn=g '1 2'
	refuses 'in:5: a calls= line has no cost line' calltree2tsv -f calls,self_A,incl_A in
	says 'in:8: '
	is 'calls|self_A|incl_A' '0|0|2' '1|2|2' <out
}

check 'totals that the costs miss are reported'
run() {
	profile 'events: A B' fn=f '1 5 1' 'totals: 5'
	refuses 'in:4: the costs of "B" add up to 1, but totals: says 0' calltree2tsv -e A in
	profile 'events: A' 'totals: 0 0'
	refuses 'more values than there are events' calltree2tsv in
	profile 'events: A' 'totals: many'
	refuses 'nothing was checked' calltree2tsv in
}

check 'a bad line is named and skipped'
run() {
	for line in '1 *' '1 1.5' '1 +4' '1 1,000' '1 2x' '1 18446744073709551616' '1 1 2 3' '+ 1' \
		'1x 1' '18446744073709551616 1' 'Not a line' 'calls=x\n1 50' 'jump=1\n1' 'jcnd=1/ 1\n1'; do
		printf 'events: A B\nfn=f\n%b\n2 7\ntotals: 7\n' "$line" >in
		refuses 'in:3: ' calltree2tsv --no-header -f self_A,incl_A in
		is '7|7' <out
		equal "$(wc -l <err)" 1
	done
	{ echo 'events: A' && yes '?' | head -n 1000; } >in
	refuses '1000 bad lines in all' calltree2tsv in
	profile 'events: A' 'fn=(1 f' '1 1'
	refuses 'in:2: "(1 f" starts with no id' calltree2tsv in
}

check 'a header that leaves the costs unreadable ends the input'
run() {
	profile '# callgrind format' fn=f '1 1'
	refuses 'in:3: no events: line' calltree2tsv in
	profile 'positions: line column' 'events: A' '1 1 1'
	refuses 'in:1: cannot read the position "column"' calltree2tsv in
}

check 'sums are exact up to 2^63, and beyond it there is no row'
run() {
	profile 'event: X = 2 A' 'events: A B' fn=f '1 9223372036854775806 -9223372036854775808' '1 1'
	calltree2tsv --no-header -f self_A,incl_B in | is '9223372036854775807|-9223372036854775808'
	refuses 'limit of 2^63' calltree2tsv in in
	[ ! -s out ] || fail 'rows with a wrong sum'
	refuses 'limit of 2^63' calltree2tsv -e X -t records in
	printf 'cfn=g\ncalls=1 0\n1 1\n' >>in
	refuses 'limit of 2^63' calltree2tsv in
	echo '1 1' >>in
	refuses 'in:9: ' calltree2tsv -t parts in
}

check 'a chain of a million calls converts, open or closed to a cycle'
run() {
	awk 'BEGIN {
		print "events: A\nfn=(0) f0"
		for (i = 1; i <= 1000000; i++)
			printf "1 1\ncfn=(%d) f%d\ncalls=1 1\n1 %d\nfn=(%d)\n", i, i, 1000000 - i, i
	}' >in
	exits 0 capped 400 20 calltree2tsv -f function,cycle,incl_A in
	sed -n '2p;$p' out | is 'f0||1000000' 'f1000000||0'
	printf 'cfn=(0)\ncalls=1 1\n1 5\n' >>in
	exits 0 capped 400 20 calltree2tsv -f function,cycle,incl_A in
	sed -n '2p;$p' out | is 'f0|1|1' 'f1000000|1|0'
}

check 'large ids cost no memory'
run() {
	profile 'events: A' 'fl=(4294967295) a' 'fn=(4294967296) f' 'fn=(0) g' \
		'fn=(18446744073709551615) h' '1 1' 'fn=(4294967296)' '1 2'
	capped 128 5 calltree2tsv --no-header -f function,file,self_A in | is 'h|a|1' 'f|a|2'
}

check 'the limits on events, names and lines are named'
run() {
	profile "events: $(seq -s ' ' -f e%g 256)" "1 $(seq -s ' ' 256)"
	equal "$(calltree2tsv in | cells incl_e256)" 256
	echo 'events: more' >two
	refuses 'limit of 256 events' calltree2tsv in two
	refuses 'limit of 256 events' calltree2tsv -e "$(seq -s , 257)" in
	profile "events: $(seq -s ' ' -f e%g 257)" '1 1'
	refuses 'in:1: more than the limit of 256 events' calltree2tsv in
	seq -f 'event: e%g = A' 257 >in
	refuses 'in:257: more than the limit of 256 events' calltree2tsv in
	{ printf 'events: A\nfn=(1) f\n' && yes "fn=(1) (1)'(1)" | head -n 60; } >in
	refuses 'limit of 1 MiB' capped 128 5 calltree2tsv in
	{
		printf 'events: A\nfn=(1) f\n' && yes "fn=(1) (1)'(1)" | head -n 18
		seq 2100 | sed "s/.*/fn=(2) (1)'2/"
	} >in
	refuses 'limit of 1 GiB' capped 128 60 calltree2tsv in
	{ printf 'cmd: ' && head -c 68000000 /dev/zero | tr '\0' a; } >in
	refuses 'limit of 64 MiB' capped 512 10 calltree2tsv in
}

check 'formulas that double at each step are worked out once'
run() {
	awk 'BEGIN {
		for (i = 1; i <= 60; i++)
			printf "event: e%d = e%d + e%d\n", i, i - 1, i - 1
		print "events: e0\n1 1"
	}' >in
	equal "$(capped 128 5 calltree2tsv -e e60 in | cells self_e60)" 1152921504606846976
}

check 'a full disk is an error'
run() {
	refuses 'No space left' calltree2tsv -o /dev/full "$DEMO"
}

# Lines in the usual shapes are read several at a time; one that is indented is read by itself.
check 'lines in any order, sound or not, mean the same when they are indented'
run() {
	cat >lines <<-'EOF'

		fl=(1)
		fl=(9)
		fn=(1)
		fn=(12)
		fn=(9)
		fn=(4294967297)
		cfl=(1)
		cfi=(2)
		cob=(1)
		cfn=(1)
		cfn=(12)
		cfn=(1
		calls=1 0 0
		calls=1 0 0 0
		calls=25 0x1f
		calls=1x
		jump=1 4
		7 15 230
		0x1F 0x10
		+2 1
		-30 1 2
		* 5
		8
		8 -4 .
		9 1 2 3
		9 12x
		9 0000000000000000000001
	EOF
	awk '{ line[NR] = $0 } END {
		print "events: A B\nob=(1) o\nfl=(2) b.c\nfl=(1) a.c\nfn=(1) f\nfn=(12) g\n1 1"
		split("2 4 19,1 2 5 21,8 11 14 19,9 12 16 23,12 14 19", usual, ",")
		for (i = 0; i < 20000; i++) {
			n = split(usual[int(rand() * 5) + 1], of, " ")
			for (j = 1; j <= n; j++)
				print line[rand() < 0.2 ? int(rand() * NR) + 1 : of[j]]
		}
	}' lines >plain
	sed '2,$s/^/ /' plain >indented
	for table in functions records calls jumps; do
		exits 2 calltree2tsv -t "$table" <indented
		mv out expected && mv err messages
		exits 2 calltree2tsv -t "$table" <plain
		[ "$(rows <out)" -gt 3 ]
		cmp expected out
		same messages <err
	done
}
