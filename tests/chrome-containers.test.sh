# shellcheck shell=sh
# systrace2tsv on Trace Event JSON: how it is wrapped, cut, damaged and mistaken.

A='{"ph":"X","ts":1,"dur":1,"name":"a"}'
B='{"ph":"X","ts":3,"dur":1,"name":"b"}'
LINE='t-1 [0] 1.0: x: y'

# page BLOCK...
page() {
	echo '<!DOCTYPE html>' && echo '<!-- BEGIN TRACE -->'
	printf '  <script class="trace-data" type="application/text">\n%s  </script>\n' "$@"
	echo '<!-- END TRACE -->'
}

# names STATUS NAME...: standard input gives those events.
names() {
	exits "$1" systrace2tsv -t events -f event
	shift
	is event "$@" <out
}

check 'an array need not be closed, and may end in a comma'
run() {
	for json in "[$A,$B]" "[$A,$B" "[$A,$B," "[$A,$B,]" "[{},$A,$B]" "{\"traceEvents\":[$A,$B,]}" \
		"$(printf '\n[\r\n%s ,\r\n%s\r\n' "$A" "$B")" "$(printf 'tracing...\n[INFO] done\n%900s[%s,%s]' '' "$A" "$B")"; do
		printf %s "$json" | names 0 a b
		silent
	done
}

check 'a cut inside an event or in an open object is damage, and every whole event counts'
run() {
	for json in "[$A,{\"ph\":\"X\",\"ts\":3,\"dur\":1" "{\"traceEvents\":[$A," "{\"traceEvents\":[$A]"; do
		printf %s "$json" | names 2 a
		says 'cut short'
	done
	printf %s "[$A,{" | exits 0 systrace2tsv --lenient
}

check 'bad syntax costs only its own event, and is damage with its place'
run() {
	for bad in '{"ph":"X","ts":2,"args":{"x":[None,"}"],"y":[{"ph":"X","ts":2}]}},' \
		'{"ph":"X","ts":2,"name":"lost' '{"ph":"X" "ts":2},' 'x,' '}' '{"ph":"X","ts":2,"name":"C:\\"x"},'; do
		printf '[%s,\n%s\n%s]' "$A" "$bad" "$B" | names 2 a b
		says ':2: bad JSON at byte'
	done
	printf '{"x":None,"traceEvents":[%s,%s],}' "$A" "$B" | names 2 a b
	says 'byte 6 of the line' '2 faults in all'
}

check 'a second trace is read with a warning, and its slices do not nest in those of the first'
run() {
	for json in "[$A] [$A]" "[$A,[$A" "{\"traceEvents\":[$A]}[$A"; do
		echo "$json" | exits 0 systrace2tsv -f name,depth
		says 'another trace'
		is 'name|depth' 'a|0' 'a|0' <out
	done
}

check 'other bytes after the end are reported, unless they are zeros'
run() {
	echo "[$A] done" | names 2 a
	says 'after the end of the JSON'
	{ echo "[$A]" && head -c 100 /dev/zero; } | names 0 a
	silent
}

check 'the blocks of a page are one trace, bare or in base64'
run() {
	page "{\"traceEvents\":[$B]}" "[$A," | names 0 a b
	silent
	page '[{"ph":"i","ts":1,"name":"</script>"}]' | names 0 '</script>'
	{
		echo '<html>'
		for event in "$B" "$A"; do
			echo '<script id="viewer-data" type="application/json">'
			echo "[$event]" | gzip | base64 | tr -d '\n'
			printf '\n</script>\n'
		done
	} >viewer.html
	names 0 a b <viewer.html
	silent
	systrace2tsv -t info -f container viewer.html | is container trace2html
	page "[$A,{\"ph\":\"X" "[$B]" | names 2 a b
	page "[$A,$B]" | head -n 4 | head -c 140 | names 2 a
	says 'the page is cut short'
}

check 'text and JSON events give both, with a warning'
run() {
	page "[$A]" "$LINE" | names 0 x a
	says 'clocks may differ'
	printf '{"traceEvents":[%s],"systemTraceEvents":"%s\\n"}' "$A" "$LINE" | names 0 x a
	says 'clocks may differ'
}

check 'JSON with no events adds nothing to a page, and does not make it a trace'
run() {
	controller=$(printf '{"traceEvents":\n[{"ph":"c","ts":1,"name":"clock_sync"}]}')
	page "$controller" "$LINE" | exits 0 systrace2tsv -t events -f event,line
	silent
	is 'event|line' 'x|7' <out
	page "$controller" | refuses 'no trace text' systrace2tsv
}

check 'beside ftrace text, a fault of the JSON is a warning, and hides none of the text'
run() {
	for json in "{'a': 1}" '{"a": "cut' '[nan' '{"a": 1}}'; do
		page "$json" "$LINE" | names 0 x
	done
	for before in '"traceEvents":[{"a":None}],' '"a":"x,' '"a":1'; do
		printf '{%s "systemTraceEvents":"%s\n"} more' "$before" "$LINE" | names 0 x
		says 'warning: bad JSON' '2 faults'
	done
}

check 'JSON of another kind is refused with what it is'
run() {
	echo '{"nodes":[{"id":1}],"startTime":1,"samples":[1]}' | refuses stacks2tsv systrace2tsv
	[ ! -s out ]
	echo '{"snapshot":{},"nodes":[],"samples":[]}' | refuses 'heap snapshot' systrace2tsv
	echo '[{"id":1,"intrinsicName":"any"}]' | refuses 'have no ph' systrace2tsv
	echo '{"name":"package"}' | refuses 'no events in traceEvents' systrace2tsv
	printf '{\n\treturn 0;\n}\n' | refuses 'not a trace; on line 2, bad JSON' systrace2tsv
}

check 'samples and other data that no table reads are counted in one warning'
run() {
	echo '{"traceEvents":[],"samples":[{},{}],"stackFrames":{}}' | names 0
	says 'stack samples (2; read them with stacks2tsv)'
	chunk='{"args":{"data":{"cpuProfile":{"nodes":[1],"samples":[2,2,2]}}},"ph":"P","name":"ProfileChunk","ts":1}'
	printf '{"samples":[1],"deviceProperties":[{}],"traceEvents":[%s,%s,{"ph":"i","ts":1,"sf":3}],%s}' \
		"$A" "$chunk" '"systemTraceEvents":{"events":[1,2]},"marks":[1,2,3],"about":{"traceEvents":[1]}' >t.json
	for fields in name name,args; do
		exits 0 systrace2tsv -f "$fields" t.json
		sed 's/.*reads: //' err |
			is 'stack samples (4; read them with stacks2tsv), stacks of events (1), system events (2), elements of "marks" (3)'
	done
	echo "{\"traceEvents\":[$A],\"systemTraceEvents\":\"some other log\"}" | names 0 a
	says 'system traces of an unknown format (1)'
}

check 'events need no commas and no brackets, and may have any number of commas'
run() {
	mkdir folder
	for json in "[$A $B]" "[,,$A,,$B,,]" "$A$B" ",$A\n,$B\n" "$A,\n$B,\n" "[\n$A\n$B\n" "[$A],$B" \
		"{\"traceEvents\":[,$A\n$B]}"; do
		printf %b "$json" | names 0 a b
		silent
		page "$(printf %b "$json")" | names 0 a b
		silent
		printf %b "$json" | gzip >folder/x
		systrace2tsv -f name folder | is name a b
	done
}

check 'a loose value keeps its event, with a warning'
run() {
	for value in inf -INF +Infinity NaN -nan ''; do
		printf '[{"args":{"x":%s,"y":[1,%s]},"ph":"X","ts":1,"dur":1,"tdur":%s}]' "$value" "$value" "$value" >t.json
		exits 0 systrace2tsv --no-header -f dur_ns,cpu_ns,args t.json
		is "1000||x=$value y[0]=1 y[1]=$value" <out
		says ':1: warning: kept 3 values'
		exits 0 systrace2tsv t.json
		says 'kept 3 values'
	done
	printf '[{"ph":"i","ts":1,"name":"C:\\users\\x\tb\\n"}]' | names 0 'C:\\users\\x\tb\n'
	says 'kept 1 value'
	echo '[{"ph":"C","ts":1,"name":"c","args":{"a":nan,"b":inf,"c":,"d":4}}]' |
		systrace2tsv -q -t counters | cells value | is '' '' '' 4
}

check 'a trace that is cut and padded with NULs gives its whole events'
run() {
	for cut in '' ',' ',{' ',{"na' ',{"name":"x' ',{"ts":12' ',{"x":tr' ',{"name":"\u00'; do
		for zeros in 1 5000 300000; do
			{ printf %s "{\"traceEvents\":[$A,$B$cut" && head -c "$zeros" /dev/zero; } | names 2 a b
			says 'cut short'
		done
	done
	{ printf %s "[$A,{\"ph\":\"X\",\"ts\":2,\"name\":\"x" && head -c 512 /dev/zero && echo "y\"},$B]"; } | names 2 a b
}

check 'one wrong byte in a trace of one line costs at most the events next to it'
run() {
	python3 "$ROOT/tests/tools/damage-json.py" 1 3000 >out
	same /dev/null <out
}

check 'a wrong byte in the key traceEvents is damage that costs no event'
run() {
	for key in traceEvemts raceEvents traceEventss 'traceEve\ts' 'trace\Events' 'trace"vents'; do
		printf %s "{\"$key\":[$A,$B]}" | names 2 a b
	done
	printf %s "{\"traceEvents\":[$A],\"otherEvents\":[$B]}" | names 0 a
}

check 'a lost quote costs one event, wherever the buffer ends'
run() {
	printf '[%s,{"ph":"X","ts":2,"name":"lost},%s]' "$A" "$B" >t.json
	mkdir folder
	for pad in $(seq 261986 262046); do
		{ printf "[%s,%${pad}s" "$A" '' && cut -d , -f 5- t.json; } >"folder/$pad"
	done
	exits 2 systrace2tsv -H -t events -f event folder
	equal "$(cells event <out | paste -s -d '\0' - | sed 's/ab//g')" ''
	equal "$(rows <out)" 122
}

check 'bad syntax at every byte takes linear time'
run() {
	{ printf '[%s,' "$A" && head -c 2000000 /dev/zero | tr '\0' '{' && echo "$B]"; } >t.json
	exits 2 capped 200 20 systrace2tsv -f name t.json
	is name a b <out
}
