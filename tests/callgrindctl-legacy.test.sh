# shellcheck shell=sh
# callgrindctl's usage, and its legacy protocol against a stand-in.

# stand_in [SUFFIX]: sets pid.
stand_in() {
	cp "$(command -v sh)" callgrind-stand-in
	./callgrind-stand-in "$FIXTURES/callgrindctl/legacy.sh" "$@" &
	pid=$!
	trap 'kill "$pid" 2>/dev/null || :' EXIT
	eventually test -e ready
}

no_files_left() {
	equal "$(find . -name 'callgrind.cmd*' -o -name 'callgrind.res*')" ''
}

# A run without a pid of ours is never asked anything; with one about, "no runs" cannot be tested.
needs_no_runs() {
	[ "$(callgrindctl -q | rows)" = 0 ] || skip 'a legacy run of this user is live'
}

check 'bad usage is refused before any run is looked for'
run() {
	refuses '--zero and --dump are two actions' callgrindctl -z -d -w none
	refuses '--zero does not go with -s' callgrindctl -z -s -w none
	refuses 'give one of them' callgrindctl -w none name
	refuses 'takes on or off' callgrindctl -i maybe -w none
	refuses 'takes a path' callgrindctl -w=
	refuses 'takes one line' callgrindctl -w none --dump="$(printf 'a\nKill')"
	for seconds in 0 -1 1s 1.x 1000001 ''; do
		refuses 'takes seconds' callgrindctl --timeout="$seconds"
	done
}

check 'listing no runs is a warning, acting on none is an error, and -k needs --all'
run() {
	needs_no_runs
	exits 0 callgrindctl
	is 'pid|protocol|cmd' <out
	says 'warning: no run of Callgrind was found'
	refuses 'no run of Callgrind was found' callgrindctl -z
	refuses '-k needs a pid or a name, or --all' callgrindctl -k
	refuses 'no run of Callgrind was found' callgrindctl -k --all
}

check 'a legacy run is listed, takes each action, and no file is left'
run() {
	stand_in
	callgrindctl -l "$pid" | is 'pid|protocol|cmd|cwd' "$pid|legacy|./old --busy|$PWD"
	callgrindctl -d phase_1 "$pid" | is 'pid|action|result' "$pid|dump|ok"
	for flag in -d -z -i=off -ion -k; do
		exits 0 callgrindctl "$flag" "$pid"
	done
	is 'Dump phase_1' Dump Zero -Instrumentation +Instrumentation Kill <log
	no_files_left
}

check 'counters lie on the row of the callee, across skipped frames, padded with zeros'
run() {
	printf '%s\n' 'instrumentation: on' 'executed-bbs: 900' 'executed-calls: 80' \
		'distinct-bbs: 70' 'distinct-calls: 6' 'distinct-functions: 4' \
		'distinct-contexts: 5' 'events: Ir Dr' '' 'threads: 1 3' 'new-key: x' \
		'events-1: 18446744073709551615 7' 'function-1-0: main' 'calls-1-0: 2' \
		'events-1-0: 50' 'function-1-2: A::f(int)' 'calls-1-2: 9' 'events-1-2: 40 3' \
		'function-1-3: =g' 'events-3: 11' 'function-3-0: clone' >reply
	stand_in
	callgrindctl -s "$pid" | tail -n 1 | is "$pid|on|2|Ir Dr|4|80|5|70|900|6"
	callgrindctl -e "$pid" |
		is 'pid|thread|Ir|Dr' "$pid|1|18446744073709551615|7" "$pid|3|11|0"
	callgrindctl -b -e "$pid" | cut -f 2- | is 'thread|depth|function|calls|Ir|Dr' \
		'1|0|\=g|9|40|3' '1|1|A::f(int)|2|50|0' '1|2|main|||' '3|0|clone|||'
	callgrindctl -s -l -e Dr "$pid" | cut -f 10- |
		is 'call_sites|thread|Dr|cwd' "6|1|7|$PWD" "6|3|0|$PWD"
	no_files_left
}

check 'a missing, cut or garbled status is an error, and an old one is not taken for it'
run() {
	stand_in
	cp "$FIXTURES/callgrindctl/status" "callgrind.res.$pid"
	refuses 'holds no reply' callgrindctl -s "$pid"
	head -n 3 "$FIXTURES/callgrindctl/status" >reply
	refuses 'is not a whole status' callgrindctl -s "$pid"
	for line in 'events-1: 1 x' 'calls-1-99: 1' 'calls-2-0: 1' 'threads: a' 'instrumentation: so'; do
		echo "$line" | cat "$FIXTURES/callgrindctl/status" - >reply
		refuses "cannot read \"$line\"" callgrindctl -b "$pid"
	done
}

check 'a time-out or a signal withdraws the command, and that of another client stays'
run() {
	: >asleep
	stand_in
	refuses 'the command was withdrawn' capped 4096 5 callgrindctl --timeout .2 -k "$pid"
	no_files_left
	callgrindctl -o table --timeout 100 -k "$pid" &
	eventually test -e "callgrind.cmd.$pid"
	refuses 'another command is waiting' callgrindctl -z "$pid"
	equal "$(cat "callgrind.cmd.$pid")" Kill
	kill $!
	exits 143 wait $!
	no_files_left
	equal "$(find . -name '*table*' -o -name log)" ''
}

check 'a run that ends while it is asked is reported at once'
run() {
	: >asleep
	stand_in
	(eventually test -e "callgrind.cmd.$pid" && kill "$pid") &
	refuses 'the run ended before it answered' callgrindctl --timeout 100 -z "$pid"
	no_files_left
}

check '-w addresses the run in a directory'
run() {
	stand_in ''
	callgrindctl -w . | is 'pid|protocol|cmd' "$pid|legacy|./old --busy"
	callgrindctl -w="$PWD" -k | is 'pid|action|result' '|kill|ok'
	refuses '-w reaches only Valgrind up to 3.7' callgrindctl -w . --timeout 0.1
	refuses 'cannot write none/callgrind.cmd' callgrindctl -w none -z
	no_files_left
}

check 'an info file is not believed if it is too new, a link, or of another program or user'
run() {
	stand_in
	info=$TMPDIR/callgrind.info.$pid
	cp "$info" "$TMPDIR/callgrind.info.$$"
	refuses 'not a run of Callgrind' callgrindctl $$
	mv "$info" kept
	sed 's/^version: 1/version: 2/' kept >"$info"
	refuses 'of an unknown version' callgrindctl "$pid"
	ln -sf "$PWD/kept" "$info"
	exits 2 callgrindctl "$pid"
	mv kept "$info"
	exits 0 callgrindctl "$pid"
	if chown 12345 "$info" 2>/dev/null; then
		exits 2 callgrindctl "$pid"
	fi
}

check 'the recorded replies of Valgrind 3.19 and 3.27 are read'
run() {
	needs_corpus
	stand_in
	cp "$SHARED/corpus/calltree/control/legacy-res.example" reply
	callgrindctl -b -e Ir,Dr "$pid" | sed -n '2p;7,8p' | cut -f 2- | is \
		'1|0|checksum|15|19810538|137230' '1|5|0x000000000001ab70|||' \
		'2|0|start_thread|1|68135|582'
	for status in "$SHARED"/corpus/calltree/control/status-*; do
		cp "$status" reply
		exits 0 callgrindctl -s -b -e "$pid"
		equal "$(grep -c "${TAB}on$TAB" out || :)" "$(grep -c ^function- reply || :)"
	done
}
