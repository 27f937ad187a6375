# shellcheck shell=sh
# Any number of threads, and the portable scans, give the same bytes and messages.
# CI also runs this under ThreadSanitizer.

# alike STATUS COMMAND...
alike() {
	status=$1
	shift
	exits "$status" env TRACETSV_THREADS=1 "$@"
	mv out expected
	mv err messages
	for setting in 2 '8 TRACETSV_SIMD=portable'; do
		# shellcheck disable=SC2086 # the second setting has two words
		exits "$status" env TRACETSV_THREADS=$setting "$@"
		cmp expected out
		same messages <err
	done
}

make_inputs() {
	awk -v frames=2500 -f "$ROOT/tests/tools/scroll.awk" | gzip -1 >t.gz
	systrace2tsv -t events t.gz >t.tsv
}

check 'unpacking beside the parser'
run() {
	make_inputs
	alike 0 systrace2tsv t.gz
	equal "$(rows <out)" 20625
	head -c 400000 t.gz >cut.gz
	alike 2 systrace2tsv cut.gz
	says 'cut short'
	gzip <t.tsv >table.gz
	alike 2 systrace2tsv table.gz
	says 'TSV table'
}

check 'parsing a plain file in blocks'
run() {
	awk -v frames=900 -f "$ROOT/tests/tools/scroll.awk" |
		sed '9000s/$/  <\/script>/; 15000s/^/CPU:0 [LOST 2 EVENTS]\nnoise\n/' >t.html
	alike 0 systrace2tsv -t events -f +line t.html
	equal "$(rows <out)" "$(grep -c ' \[00.\] ' t.html)"
	says 't.html:15001: warning: skipped 1 line' 'lost 2 events'
	alike 0 systrace2tsv -f +line,stack t.html
	head -c 2500000 t.html >cut.html
	alike 2 systrace2tsv -t states cut.html
	says 'cut short'
	yes 'a-1 [0] 1.0: 0: B|1|x' | head -n 90000 >deep.txt
	alike 2 systrace2tsv deep.txt
	says 'deep.txt:65537:'
}

check 'cutting a profile into tokens beside the parser'
run() {
	awk 'BEGIN {
		print "positions: instr line\nevents: Ir Dr\nfl=(1) a.c"
		for (i = 0; i < 100000; i++)
			printf "fn=(%d)%s\n0x%x %d 5\n+3 -1 2 1\n", i % 9000, i < 9000 ? " f" i : "", i, i + 1
	}' >profile
	alike 0 calltree2tsv profile
	equal "$(rows <out) $(total self_Ir <out)" '9000 700000'
	alike 0 calltree2tsv -t records profile
	tail -n 1 out | cut -f 1,5- | is 'f999|99999|0x186a2|2|1'
	sed '30000s/$/ x/' profile | head -c -1 >bad
	alike 2 calltree2tsv bad
	says 'bad:30000: more costs than events'
	sed '30000s/2 1$/9223372036854775807/' profile >great
	alike 2 calltree2tsv -t records great
	says 'great:30000: the costs up to here'
	equal "$(rows <out)" 19997
}

check 'sorting, ranking and selecting'
run() {
	make_inputs
	alike 0 tsvsort -k thread,payload:r t.tsv
	alike 0 tsvsort -u -S 5M -k payload t.tsv
	alike 0 tsvtop -k cpu t.tsv
	alike 0 tsvtop -g payload --mask -k ts_ns:p90 -A ts_ns:mean,payload:distinct -n 0 t.tsv
	alike 0 tsvwhere -e 'payload~Frame' -e 'cpu>0' t.tsv
	equal "$(rows <out)" 2500
}

check 'computing, clipping and converting'
run() {
	make_inputs
	alike 0 tsvset -e 'big=ts_ns*ts_ns/7' -e 'payload=sub(payload,"\d+","#")' t.tsv
	systrace2tsv t.gz >slices.tsv
	alike 0 tsvclip -w slices.tsv --on tid t.tsv
	alike 0 tsvclip --every 500us slices.tsv
	says 'had to be cut'
	for format in tsv json csv; do
		alike 0 tsvconv --unit ms --null 0 --to "$format" t.tsv
	done
	gzip -1 <out >t.csv.gz
	alike 0 tsvconv --from csv t.csv.gz
	equal "$(rows <out)" "$(rows <t.tsv)"
	seq -f 'a,%g' 200000 | sed '150000s/$/,b/' >bad.csv
	alike 2 tsvconv --from csv bad.csv
	says 'bad.csv:150000: 3 cells'
}

check 'threads add their stacks to one tree'
run() {
	awk 'BEGIN { print "stack\tticks"
		for (i = 0; i < 200000; i++) print "main;f " i % 7 ";g " i * 7919 % 150001 "\t" i % 9 }' >t.tsv
	alike 0 tsvflame t.tsv
	alike 0 tsvflame --folded t.tsv
	awk -F '\t' 'NR > 1 { sum[$1] += $2 } END { for (k in sum) if (sum[k]) print k, sum[k] }' t.tsv |
		LC_ALL=C sort | cmp - out
	alike 0 tsvflame --folded --mask='g .' t.tsv
	equal "$(awk '{ sum += $NF } END { print sum }' out)" "$(total ticks <t.tsv)"
}

check 'threads add their rows to one chart'
run() {
	awk 'BEGIN { print "ts_ns\tdur_ns\ttid\tname\tvalue"
		for (i = 0; i < 100000; i++)
			print i * 7919 % 50000 * 100 "\t" i % 5 "\t" i % 9 "\tn" i % 23 "\t" i % 101 / 10 }' >t.tsv
	for kind in timeline steps points histogram; do
		alike 0 tsvplot --kind "$kind" -g tid t.tsv
	done
	sed '40000s/^/x/; 90000s/^/y/' t.tsv >bad.tsv
	alike 2 tsvplot bad.tsv
	says bad.tsv:40000
}

check 'unpacking beside the reader of stacks'
run() {
	for _ in $(seq 300); do cat "$FIXTURES/stacks2tsv/after.txt"; done | gzip -1 >perf.gz
	alike 0 stacks2tsv -t samples perf.gz
	equal "$(rows <out)" "$(gzip -dc perf.gz | grep -c cpu-clock)"
	head -c -2000 perf.gz >cut.gz
	alike 2 stacks2tsv cut.gz
	says 'cut short'
}

# Key k has the rows k, k + 40000 and k + 80000, which lie in different blocks.
check 'more groups than a thread keeps to itself'
run() {
	awk 'BEGIN {
		print "name\tdur_ns\tpart"
		for (i = 0; i < 120000; i++)
			printf "frame %d\t%d.5\t%d\n", i % 40000, i, (i >= 40000)
	}' >t.tsv
	awk 'BEGIN {
		for (k = 39999; k >= 0; k--)
			printf "frame %d\t3\t%d.5\t%d.5\t%d.5\t2\n", k, 3 * k + 120001, k + 40000, k
	}' >wanted
	alike 0 tsvtop -g name -A dur_ns:median,dur_ns:min,part:distinct -n 0 --no-header t.tsv
	cut -f 1-3,6- out | same wanted
	head -n 30001 t.tsv >old.tsv
	alike 1 tsvdiff -k count -n 2 --fail-each 250% old.tsv t.tsv
	cells name <out | is 'frame 30000' 'frame 30001'
	says '10000 keys grew'
}

check 'a fault that several threads meet is reported once'
run() {
	{ table 'k|v' && seq -f "%g${TAB}9e44" 30000 && seq -f "%g$TAB-9e44" 30000; } >t.tsv
	for _ in 1 2 3; do
		alike 2 tsvtop -g k -k v:stddev t.tsv
	done
	says 'a deviation is beyond the limit'
}

check 'of several faults, the first is reported'
run() {
	make_inputs
	awk -v OFS='\t' -F '\t' 'NR > 30000 && NR % 1000 == 0 { $2 = NR ",5" } 1' t.tsv >bad.tsv
	alike 2 tsvtop -k cpu bad.tsv
	says 'bad.tsv:31000:'
	alike 0 tsvsort -k cpu bad.tsv
	says 'bad.tsv:31000: warning'
	alike 2 tsvwhere 'cpu>0' bad.tsv
	says 'bad.tsv:31000:'
	alike 2 tsvset next=cpu+1 bad.tsv
	says 'bad.tsv:31000:'
	sed '1s/cpu/dur_ns/' bad.tsv >times.tsv
	alike 2 tsvclip --from 0 times.tsv
	says 'times.tsv:31000:'
	alike 2 tsvconv --unit ms times.tsv
	says 'times.tsv:31000:'
}

check 'merging Perfetto bundles beside the table'
run() {
	awk -v frames=400 -f "$ROOT/tests/tools/scroll.awk" | python3 "$ROOT/tests/tools/as-packets.py" 1 |
		sed '90s/bundle{/&lost:1 /' | python3 "$ROOT/tests/tools/pftrace.py" >t
	alike 0 systrace2tsv -f +stack t
	equal "$(rows <out)" 3300
	says 'lost 1 event'
	alike 0 systrace2tsv -t events t
	head -c 300000 t >part
	alike 2 systrace2tsv -t states part
	says 'cut short'
}

check 'parsing kernel calls in blocks'
run() {
	for form in 'abstime proc' cpu drawn; do
		awk -v seed=1 -v steps=20000 -v form="$form" -f "$ROOT/tests/tools/call-trees.awk" >in
		alike 0 systrace2tsv -f +line,stack in
	done
}

check 'finding names in many bundles, and merging them with track events'
run() {
	awk 'BEGIN {
		print "seq:1 flags:1 track{uuid:1 thread{pid:1 tid:1}}"
		for (i = 1; i <= 3000; i++) {
			printf "bundle{event{time:%d tid:%d switch{prev_pid:%d next_pid:%d next_comm:\"t%d\"}}}\n",
			    i, i % 7 + 1, i % 7 + 1, (i + 1) % 7 + 1, i
			printf "seq:1 time:%d event{type:%d track:1 name:\"s%d\"}\n", i, 2 - i % 2, i
		}
	}' | python3 "$ROOT/tests/tools/pftrace.py" | gzip -1 >t.gz
	alike 0 systrace2tsv -f +args t.gz
	equal "$(rows <out)" 1500
	alike 0 systrace2tsv -t threads -f thread t.gz
	is thread t2995 t2996 t2997 t2998 t2999 t3000 t2994 <out
}

check 'unpacking beside the reader of JSON, and of atrace -z'
run() {
	{ echo '[' && awk -v seed=1 -v roots=5000 -v whole=0.5 -v rows=rows \
		-f "$ROOT/tests/tools/random-tree.awk"; } | gzip -1 >t.gz
	alike 0 systrace2tsv -f +stack t.gz
	equal "$(rows <out)" "$(wc -l <rows)"
	echo TRACE: >t.ctrace
	seq -f 'a-1 [0] %g.0: 0: C|1|n|1' 90000 |
		python3 -c 'import sys, zlib; sys.stdout.buffer.write(zlib.compress(sys.stdin.buffer.read()))' >>t.ctrace
	alike 0 systrace2tsv -t counters t.ctrace
	equal "$(rows <out)" 90000
}

# json_events STYLE [NUMBER TEXT]...: 30,000 events, with each text put after the event of its number.
json_events() {
	python3 -c 'import json, sys
style = {"lines": None, "flat": None, "indented": 1}[sys.argv[1]]
extra = dict(zip(map(int, sys.argv[2::2]), sys.argv[3::2]))
between = "," if sys.argv[1] == "flat" else ",\n"
texts = []
for i in range(30000):
    event = {"name": "n\t%d" % i if i % 5 else "plain", "ph": "X", "ts": i * 7919 % 30011 * 10, "dur": 5,
             "pid": 1, "tid": i % 7, "s": "t", "args": {"n": i, "text": "x" * (i % 50)}}
    texts += [json.dumps(event, indent=style, separators=(",", ":"))] + ([extra[i]] if i in extra else [])
print("{\"traceEvents\":[" + between.join(texts) + "],\"after\":[1,2]}")' "$@"
}

check 'parsing JSON in pieces, however it is laid out'
run() {
	for style in lines flat indented; do
		json_events "$style" >t.json
		alike 0 systrace2tsv --args n t.json
		equal "$(rows <out) $(total n <out)" '30000 449985000'
		says 'elements of "after" (2)'
	done
	gzip -1 t.json
	alike 0 systrace2tsv -t events t.json.gz
	alike 0 sh -c 'gzip -dc t.json.gz | systrace2tsv -t events'
	equal "$(rows <out)" 30000
	{ printf '<html>\n<script class="trace-data" type="application/text">\n' && json_events lines &&
		printf '</script>\n</html>\n'; } >t.html
	alike 0 systrace2tsv t.html
	equal "$(rows <out)" 30000
}

check 'a cut between pieces of JSON may be inside an event'
run() {
	list=$(seq -f '{"name":"inner","ph":"X","ts":%g,"dur":1}' 2500 | paste -s -d , -)
	event="{\"name\":\"outer\",\"ph\":\"X\",\"ts\":1,\"dur\":1,\"args\":{\"list\":[$list]}}"
	json_events flat 6000 "$event" 6001 "$event" 6002 "$event" 20000 "$event" >t.json
	alike 0 systrace2tsv t.json
	equal "$(rows <out) $(grep -c outer out) $(grep -c inner out || :)" '30004 4 0'
}

check 'what is unusual in a piece of JSON is reported at its place'
run() {
	json_events lines 9000 '{"ph":"X","ts":1,"dur":1,"args":{"v":NaN}}' 12000 '{"ph":"X"}' \
		15000 '{"ph":"X","ts":1,"dur":1,"sf":3}' 25000 '{"ph":"X","ts":1,"args":{"v":NaN}}' >t.json
	alike 0 systrace2tsv t.json
	says 't.json:9002: warning: kept 2 values' 't.json:12003: warning: skipped 1' 'stacks of events (1)'
	json_events lines 9000 '{"ph":"X","ts":"soon"}' >t.json
	alike 2 systrace2tsv t.json
	says 't.json:9002: an event is left out'
	json_events lines 9000 '{"ph":"X" "ts":1}' 25000 '{"ph":"X,"ts":1}' >t.json
	alike 2 systrace2tsv t.json
	says 't.json:9002: bad JSON at byte 11 of the line' '2 faults'
	equal "$(rows <out)" 30000
	json_events flat 20000 '{"ph":"X" "ts":1}' >t.json
	alike 2 systrace2tsv t.json
	says "t.json:1: bad JSON at byte $(($(grep -bo ' "ts":1}' t.json | cut -d : -f 1) + 2)) of"
	json_events lines | sed '25001,$d' >t.json
	alike 2 systrace2tsv t.json
	equal "$(rows <out)" 25000
	{ json_events lines && json_events flat; } >t.json
	alike 0 systrace2tsv t.json
	says 't.json:30001: warning: another trace starts here'
}

check 'a damaged event is found in whichever batch it is decoded'
run() {
	awk 'BEGIN {
		for (i = 1; i <= 300; i++) {
			printf "bundle{cpu:%d", i % 3
			for (k = 0; k < 50; k++)
				printf " event{time:%d tid:7 print{text:\"C|7|n|%d\"}}", i * 50 + k, k
			print i % 100 == 90 ? " event{time:" i * 50 + 49 " tid:7 3:\"\\x12\\x7f\"}}" : "}"
		}
	}' | python3 "$ROOT/tests/tools/pftrace.py" >t
	alike 2 systrace2tsv -t counters t
	equal "$(rows <out)" 15000
	says 'the ftrace events in 3 packets are damaged'
}

check 'events that share a long name are printed in little memory'
run() {
	python3 -c 'ones = lambda value: "[" + (str(value) + " ") * 5000 + "]"
print("bundle{compact{times:[1] states:[1] tids:[7] prios:[120] names:[0] name:\"%s\"" % ("x" * 30000),
      "waking_times:%s waking_tids:%s waking_cpus:%s waking_prios:%s waking_names:%s}}"
      % (ones(2), ones(8), ones(0), ones(120), ones(0)))' | python3 "$ROOT/tests/tools/pftrace.py" >t
	capped 120 60 env TRACETSV_THREADS=1 systrace2tsv -t events -f payload t | uniq -c | cut -c 1-18 >out
	equal "$(sed 1d out | xargs)" '5000 comm=xxxxx'
}

check 'after an error that stops the table, nothing is said of what was read ahead'
run() {
	awk 'BEGIN {
		for (i = 0; i < 800; i++) {
			printf "bundle{"
			for (k = 0; k < 100; k++)
				printf " event{time:%d tid:7 print{text:\"B|7|n\"}}", i * 100 + k + 1
			print (i > 655 ? " event{time:" i * 100 + 100 " tid:7 3:\"\\x12\\x7f\"}}" : "}")
		}
	}' | python3 "$ROOT/tests/tools/pftrace.py" >t
	alike 2 systrace2tsv t
	says 'limit of 65,536 open slices'
}

check 'ranking many groups or rows agrees with sort'
run() {
	for weight in 'i * 7919 % 5003 - 2500' '(i * 7919 % 5003) "000000000000"' 'i % 3 ? i % 97 / 4 : ""' \
		'(i * 7919 % 5003) "000000000000000000000"'; do
		awk "BEGIN { print \"name\tv\"; for (i = 0; i < 20000; i++) print \"k\" i \"\t\" ($weight) }" >t.tsv
		for way in nr: n:-r; do
			{ sed '1d; /\t$/d' t.tsv | sort -s -t "$TAB" -k "2,2${way%:*}" && sed -n '/\t$/p' t.tsv; } |
				cut -f 1 >wanted
			for groups in '-g name' ''; do
				# shellcheck disable=SC2086 # each holds flags, or nothing
				alike 0 tsvtop -q $groups ${way#*:} -k v -n 0 t.tsv
				cells name <out | same wanted
			done
		done
	done
}

check 'the running share goes on from one thread to the next'
run() {
	{ table 'name|v' && seq -f "k%g${TAB}1" 10000; } >t.tsv
	alike 0 tsvtop -g name -k v -n 0 t.tsv
	seq 10000 | awk '{ printf "%.2f\n", $1 / 100 }' >wanted
	cells cum_percent <out | same wanted
}

check 'a count of threads that is no number gets a warning'
run() {
	table n 2 1 | exits 0 env TRACETSV_THREADS=many tsvsort
	is n 1 2 <out
	says 'TRACETSV_THREADS is "many"'
}
