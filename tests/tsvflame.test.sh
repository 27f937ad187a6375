# shellcheck shell=sh
# tsvflame: the tree, the picture and the refusals. tests/slow/browser.sh tests the script.

tooltips() {
	sed -n 's,.*<title>\(.*\)</title>,\1,p'
}

# boxes: x, y and width of each frame.
boxes() {
	awk -F '"' '/<rect x=/ { print $2 + 0 "\t" $4 "\t" $6 + 0 }'
}

check 'equal stacks merge, and children stand in order of name'
run() {
	table 'stack|ticks' 'main;b|20' 'main;a|9' 'main|18' 'idle|11' 'main;b|40' 'main;a;c|20' \
		'open|' 'free|0' >in.tsv
	exits 0 tsvflame in.tsv
	silent
	tooltips <out | is 'all (118, 100.00%; self 0)' 'idle (11, 9.32%; self 11)' \
		'main (107, 90.68%; self 18)' 'a (29, 24.58%; self 9)' 'c (20, 16.95%; self 20)' \
		'b (60, 50.85%; self 60)'
	boxes <out | is '10|111|1180' '10|94|110' '120|94|1070' '120|77|290' '120|60|200' '410|77|600'
	tsvsort -r in.tsv | tsvflame | same out
	tsvflame --folded in.tsv | is 'idle 11' 'main 18' 'main;a 9' 'main;a;c 20' 'main;b 60'
}

check 'stacks part between names, whichever comes first'
run() {
	table 'stack|ticks' 'a;bb;c;d|1' 'a;b|2' 'a;bb;cc|4' 'a|8' 'a;bb;c;d;e|16' 'a b;c|32' \
		'seven77|64' 'seven77!|128' 'seven77;x|256' >in.tsv
	for order in '' -r '-k ticks' '-k ticks:r'; do
		# shellcheck disable=SC2086 # the order is words
		tsvsort $order in.tsv | tsvflame --folded | is 'a 8' 'a;b 2' 'a;bb;c;d 1' 'a;bb;c;d;e 16' \
			'a;bb;cc 4' 'a b;c 32' 'seven77 64' 'seven77;x 256' 'seven77! 128'
	done
}

check 'a weight stays exact as it gains decimals and outgrows 64 bits'
run() {
	table 'stack|ticks' 'f 1|2' 'f 2|0.25' 'g 1|0.5' 'g 2|9223372036854775807' 'g 3|1' |
		tsvflame --folded --mask | is 'f # 2.25' 'g # 9223372036854775808.5'
}

check 'weights beyond 64 bits get their shares of the width'
run() {
	table 'stack|ticks' 'a|3e22' 'b|1e22' | tsvflame | boxes | cut -f 1,3 | is '10|1180' '10|885' '895|295'
}

check 'frames of one stack cost little more than their names'
run() {
	awk 'BEGIN { print "stack\tticks"
		for (i = 0; i < 20000; i++) { for (d = 0; d < 100; d++) printf "%d;", i; print "f\t1" } }' >in.tsv
	exits 0 capped 160 20 env TRACETSV_THREADS=1 tsvflame in.tsv
	grep -q 'Too narrow to draw: 2020000 frames' out
}

check 'roots, other columns and count'
run() {
	table 'thread|path|bytes' 'a;b|f|0.5' '|f;;g|18446744073709551616' 'a;b|f|1' >in.tsv
	tsvflame --folded -g thread -s path -k bytes in.tsv |
		is '[unknown];f;[unknown];g 18446744073709551616' 'a:b;f 1.5'
	tsvflame --folded -s path -k count in.tsv | is 'f 2' 'f;[unknown];g 1'
}

check 'an empty name is found at any place in a stack'
run() {
	awk 'BEGIN { print "stack\tticks\n;a\t1\nb;\t1"; for (s = "c"; length(s) < 20; s = s "c") print s ";;d\t1" }' |
		tsvflame --folded >out
	equal "$(grep -c '^c*;\[unknown\];d 1$' out)" 19
	head -n 2 out | is '[unknown];a 1' 'b;[unknown] 1'
}

check '--mask merges frames that differ in an id, and takes each name by itself'
run() {
	table 'tid|thread|stack|ticks' '7|pool-1|frame 17;f(a);g(b)|1' '7|pool-2|frame 18;f(c);g(d)|2' \
		'8|pool-2|\=0x1f;\\t9|4' >in.tsv
	tsvflame --folded --mask -g tid,thread in.tsv |
		is '7;pool-#;frame #;f(a);g(b) 1' '7;pool-#;frame #;f(c);g(d) 2' '8;pool-#;=#;\t# 4'
	tsvflame --folded --mask --mask='\(.*\)' --mask='^g' in.tsv | is '=#;\t# 4' 'frame #;f#;## 3'
	tsvflame --mask in.tsv | tooltips | grep '^frame' | is 'frame # (3, 42.86%; self 0)'
	refuses 'bad pattern' tsvflame --mask='(' in.tsv
}

check 'a mark of direction is escaped in the picture, and kept in folded stacks'
run() {
	name=$(printf 'a\342\200\256b')
	table 'stack|ticks' "$name|1" >in.tsv
	tsvflame in.tsv | tooltips | tail -n 1 | is 'a\xe2\x80\xaeb (1, 100.00%; self 1)'
	tsvflame --folded in.tsv | is "$name 1"
}

check 'a name has the same colour in every graph, and times have units'
run() {
	table 'stack|self_ns' 'draw|2500000' | tsvflame >one.svg
	table 'stack|self_ns' 'a|1' 'z;draw|1' | tsvflame >two.svg
	colour() { grep -A 1 '<title>draw' | sed -n 's/.*fill=//p'; }
	equal "$(colour <one.svg | wc -l)" 1
	equal "$(colour <one.svg)" "$(colour <two.svg)"
	tooltips <one.svg | tail -n 1 | is 'draw (2.50 ms, 100.00%; self 2.50 ms)'
}

check 'markup and controls in a name stay text'
run() {
	printf ' app-1 [000] ...1 1.00000%d: tracing_mark_write: %s\n' \
		0 'B|1|</text><script>alert(1)</script>' 5 E | systrace2tsv -f +stack | tsvflame >out
	grep -q '>&lt;/text&gt;&lt;script&gt;alert(1)&lt;/script&gt;</text>' out
	equal "$(grep -c '<script' out)" 1
	table 'stack|ticks' '\=a&b]]>;\x1b[2J\n\xff\\|1' >in.tsv
	tsvflame --folded in.tsv | is '=a&b]]>;\x1b[2J\n\xff\ 1'
	tsvflame in.tsv | tooltips | sed '1d; s/ (.*//' | is '=a&amp;b]]&gt;' '\x1b[2J\n\xff'\\
}

check 'a label is cut to its box between characters, and a huge name is cut too'
run() {
	table 'stack|ticks' 'abcdefghij|45' 'b|10' 'ééééé|45' '日本語日本語|45' \
		"z$(printf '%05000d' 0)|1035" | tsvflame >out
	sed -n 's,^   <text[^>]*>\(.*\)</text>,\1,p' out | cut -c 1-12 |
		is all 'abcd…' '' z00000000000 'ééééé' '日本…'
	equal "$(tooltips <out | grep -c '^z0\{999\}… (')" 1
}

check 'a million rows give a small picture'
run() {
	awk 'BEGIN { print "stack\tticks"
		for (i = 0; i < 1000000; i++) print "main;f" i % 10 ";g" i % 50000 "\t1" }' | tsvflame >out
	equal "$(tooltips <out | wc -l)" 12
	grep -q 'Too narrow to draw: 50000 frames' out
	[ "$(wc -c <out)" -lt 10000 ] || fail 'the picture is large'
}

check 'a very deep stack is no danger, and the widest frames are kept'
run() {
	awk 'BEGIN { printf "stack\tticks\nz\t2\na"; for (i = 1; i < 300000; i++) printf ";a"; print "\t1" }' >in.tsv
	exits 0 tsvflame in.tsv
	equal "$(tooltips <out | wc -l)" 20000
	tooltips <out | tail -n 1 | is 'z (2, 66.67%; self 2)'
	equal "$(tsvflame --folded in.tsv | wc -c)" 600006
}

check 'inclusive weights are refused'
run() {
	table 'stack|incl_Ir' 'a|1' | refuses '"incl_Ir" is inclusive' tsvflame
	for weight in dur_ns cpu_ns runnable_ns sleep_ns blocked_ns; do
		table "stack|$weight|self_ns" 'a|1|1' | refuses 'is inclusive' tsvflame -k "$weight"
		table "stack|$weight" 'a;b;c|1' 'a|2' | refuses 'is inclusive' tsvflame -k "$weight"
		table "stack|$weight" 'a;b|1' 'a;c|2' | tsvflame -k "$weight" --folded | is 'a;b 1' 'a;c 2'
	done
}

check 'a sum of durations over several depths gets a warning'
run() {
	table 'thread|depth|dur_ns' 'a|0|5' 'a|1|2' >in.tsv
	exits 0 tsvflame -s thread in.tsv
	says 'slices nest, so a sum of "dur_ns"'
	exits 0 tsvflame -g depth -s thread in.tsv
	silent
}

check 'what cannot be drawn is an error that says what to do'
run() {
	table 'name|ticks' 'a|1' | refuses '-f +stack' tsvflame
	says '-t stacks'
	table 'stack|size' 'a|1' | refuses 'name one with -k' tsvflame
	table 'stack|ticks' 'a|1' | refuses 'does not add up' tsvflame -k ticks:mean
	table 'stack|ticks' 'a|9' 'a;b|-2' 'a;b|1' 'c|-1' | refuses '"a;b" has a negative weight' tsvflame
	{ echo stack && head -c 7000000 /dev/zero | tr '\0' ';'; } |
		refuses ':2: the stack passes the limit of 64 MiB' tsvflame -k count
	table 'stack|ticks' 'a|many' | refuses ':2:' tsvflame
	table 'stack|ticks' 'a|1' | refuses 'No space' tsvflame -o /dev/full
}

check 'no weight at all gives an empty picture and a warning'
run() {
	table 'stack|ticks' 'a|0' >zero.tsv
	for input in zero.tsv /dev/null; do
		exits 0 tsvflame "$input"
		says 'nothing to draw'
		grep -q '>Nothing to draw<' out
	done
}

check 'the root of a real profile and of a real trace is their total'
run() {
	needs_corpus
	calltree2tsv -f +stack "$SHARED/corpus/calltree/cl-callers.out" | tsvflame | tooltips |
		sed -n 1p | is 'all (1001831, 100.00%; self 0)'
	systrace2tsv -q -f +stack "$SHARED/corpus/systrace/launcher-2021-a.html.gz" >in.tsv
	tsvflame --folded -g process,thread in.tsv | awk '{ sum += $NF } END { printf "%.0f\n", sum }' |
		is "$(total self_ns <in.tsv)"
}

# fills: the colour of each frame.
fills() {
	sed -n '/id="frames"/,$s/.*<rect.* fill="\([^"]*\)".*/\1/p'
}

lay_change() {
	table 'stack|ticks' 'main;gone|5' 'main;same|20' 'main;work|10' >old.tsv
	table 'stack|ticks' 'main;new|4' 'main;same|20' 'main;work|30' >new.tsv
}

check '--base draws both weights, as wide as the greater, and coloured by the change'
run() {
	lay_change
	exits 0 tsvflame --base old.tsv new.tsv
	silent
	tooltips <out | is 'all (35 → 54, +19, +54.29%)' 'main (35 → 54, +19, +54.29%)' \
		'gone (5 → 0, -5, -100.00%)' 'new (0 → 4, +4, new)' 'same (20 → 20, unchanged)' \
		'work (10 → 30, +20, +200.00%)'
	sed -n '/id="frames"/,$p' out | boxes | cut -f 1,3 |
		is '10|1180' '10|1180' '10|100' '110|80' '190|400' '590|600'
	fills <out | tail -n 4 | is '#90bdec' '#f7a596' '#dddddd' '#f0604a'
	grep -q 'grew, by up to 20<' out
	grep -q 'shrank, by up to 5<' out
	tsvflame --base old.tsv --folded new.tsv |
		is 'main;gone 5 0' 'main;new 0 4' 'main;same 20 20' 'main;work 10 30'
}

check '--normalize scales the base, and no rounding makes a frame look changed'
run() {
	table 'stack|ticks' 'f;a|1' 'f;b|1' 'f;c|1' >old.tsv
	table 'stack|ticks' 'f;a|10' >new.tsv
	tsvflame --base old.tsv --normalize --folded new.tsv | is 'f;a 3.33 10' 'f;b 3.33 0' 'f;c 3.33 0'
	tsvflame --base old.tsv --normalize new.tsv >out
	tooltips <out | head -n 2 | is 'all (10 → 10, unchanged)' 'f (10 → 10, unchanged)'
	grep -q 'scaled from a total of 3\.' out
}

check '--normalize keeps the base as it is if the input is empty'
run() {
	table 'stack|ticks' 'f;a|3' >old.tsv
	table 'stack|ticks' | exits 0 tsvflame --base old.tsv --normalize --folded
	says 'every stack is gone'
	is 'f;a 3 0' <out
}

check '--reverse keeps the roots, and combines with --mask and --base'
run() {
	table 'thread|stack|ticks' 't;1|main;a 1;malloc|3' 't;1|main;a 2;malloc|4' 'u|main|1' >new.tsv
	table 'stack|thread|ticks' 'main;a 7;malloc|t;1|2' >old.tsv
	tsvflame --reverse -g thread --folded new.tsv |
		is 't:1;malloc;a 1;main 3' 't:1;malloc;a 2;main 4' 'u;main 1'
	tsvflame --reverse --mask='a .' -g thread --base old.tsv --folded new.tsv |
		is 't:1;malloc;#;main 2 7' 'u;main 0 1'
	tsvflame --reverse new.tsv | tooltips | sed -n 2,3p | is 'main (1, 12.50%)' 'malloc (7, 87.50%)'
}

check '--reverse still refuses an inclusive weight, and only that'
run() {
	table 'stack|dur_ns' 'a|5' 'a;b|3' >nested.tsv
	refuses inclusive tsvflame --reverse nested.tsv
	table 'stack|dur_ns' 'b|5' 'a;b|3' | tsvflame --reverse --folded | is 'b 5' 'b;a 3'
}

check '--icicle has the root at the top, and --title is text that keeps the total'
run() {
	table 'stack|ticks' 'a;b|1' >in.tsv
	tsvflame --icicle in.tsv | boxes | cut -f 2 | is 60 77 94
	tsvflame --title '</text><script>' in.tsv >out
	equal "$(xmllint --xpath 'string(//*[@id="heading"])' out)" '</text><script>'
	grep -q 'ticks by stack: 1 in all' out
}

check 'a base that cannot be compared is refused, and an empty side is a warning'
run() {
	lay_change
	refuses 'give --base' tsvflame --normalize new.tsv
	refuses 'standard input' tsvflame --base - <new.tsv
	refuses absent tsvflame --base absent new.tsv
	table 'stack|self_Ir' 'main|1' >other.tsv
	refuses 'measures "self_Ir", and the input "ticks"' tsvflame --base other.tsv new.tsv
	table 'stack|event|period' 'main|cycles|1' >cycles.tsv
	table 'stack|event|period' 'main|page-faults|1' >faults.tsv
	refuses 'one event' tsvflame --base cycles.tsv faults.tsv
	: >empty.tsv
	exits 0 tsvflame --base empty.tsv --normalize --folded other.tsv
	is 'main 0 1' <out
	says 'every stack is new'
	exits 0 tsvflame --base other.tsv empty.tsv
	says 'every stack is gone'
	exits 0 tsvflame --base empty.tsv empty.tsv
	says 'nothing to draw'
}
