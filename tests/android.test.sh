# shellcheck shell=sh
# systrace2tsv: the tables system, logs, irqs, startups and stacks, and the warning of an empty table.

TRACES=$FIXTURES/systrace2tsv

# trace: writes the packets on standard input, in the notation of tools/pftrace.py, to the file t.
trace() {
	python3 "$ROOT/tests/tools/pftrace.py" >t
}

# markers 'MICROSECONDS PID TEXT'...: writes them as text to the file t.
markers() {
	printf '%s\n' "$@" | while read -r us pid text; do
		printf 'p%d-%d [0] 0.%06d: tracing_mark_write: %s\n' "$pid" "$pid" "$us" "$text"
	done >t
}

starts() {
	systrace2tsv -q --no-header -t startups t | is "$@"
}

check 'system has each kind of reading in a packet, in order of time among those of ftrace'
run() {
	exits 0 systrace2tsv --no-header -t system -f ts_ns,pid,group,name,value,unit "$TRACES/readings.pftrace"
	is '10||memory|MemFree|3072|bytes' '10||memory|meminfo_99|0|bytes' '10||memory|pgfault|4|' \
		'10||kernel|cpu.times.idle_ns.cpu1|6|ns' '10||clock|bus Frequency|7|' '10||clock|cpufreq.cpu0|8|kHz' \
		'10||clock|cpufreq.cpu1|9|kHz' '10||kernel|psi.io.some|1|ns' '10||kernel|z Temperature|-2000|mC' \
		'10||gpu|gpufreq|5000|kHz' '10||kernel|num_forks|0|' '15|7|memory|mem.rss.anon|1|bytes' \
		'20|7|memory|mem.rss.anon|2048|bytes' '20|7|memory|oom_score_adj|-900|' '20|9|memory|mem.rss||bytes' \
		'25|7|memory|mem.rss.anon|5|bytes' '30||battery|batt.b.capacity_pct|87.3|%' '30||battery|batt.b.current_ua|-5|uA' \
		'40||energy|power.rails.gpu|5|uWs' '40||energy|power.rail_3_uws|7|uWs' \
		'50||gpu|Read.gpu1|0.0000001|bytes*pixels/s' '50||gpu|gpu_counter_2|-3|' '60||gpu|Busy.gpu2|9|%' \
		'70|7|gpu|GPU Memory|64|bytes' '80||clock|pll Frequency|3|Hz' '1000000||energy|power.X_uws|6|uWs' <out
	says '1 rss_stat event' 'no table reads: disk statistics (1)'
}

check 'system reads ftrace text, and gives memory to the process that owns it'
run() {
	exits 0 systrace2tsv --no-header -t system -f pid,name,value,unit "$TRACES/readings.txt"
	is '10|mem.rss.anon|4096|bytes' '10|mem.swap|8192|bytes' '10|oom_score_adj|-900|' '10|mem.rss.anon|12288|bytes' \
		'|mem.ion.cam|110|bytes' '|mem.dma_heap|50|bytes' '|gpufreq.gpu1|257000|kHz' '|GPU Memory|77|bytes' \
		'|bus Frequency|200|' '|pll Frequency|19200000|Hz' '|cell Temperature|-500|mC' <out
	says '2 rss_stat events' '1 event whose reading is missing'
}

check 'a reading lasts until the next of its series, and -e and --relative keep the clock of the trace'
run() {
	systrace2tsv -q --relative -t system -f ts_ns,dur_ns,process,name "$TRACES/readings.pftrace" |
		tsvwhere --no-header name=mem.rss.anon | is '0|5|app|mem.rss.anon' '5|5|app|mem.rss.anon' '10|999975|app|mem.rss.anon'
	exits 0 systrace2tsv --no-header --relative -t system -e gpu_mem_total_event,clk_set_rate -f ts_ns,dur_ns "$TRACES/readings.pftrace"
	is '55|999930' '65|999920' <out
	if grep 'no event is named' err; then fail 'a packet is unknown to -e'; fi
	printf '%s\n' 'snapshot{clock{id:6 time:0} clock{id:1 time:100}}' 'time:9 battery{charge:1}' 'log{line{time:104}}' | trace
	systrace2tsv --relative -t system -f ts_ns t | is ts_ns 5
	systrace2tsv --relative -t logs -f ts_ns t | is ts_ns 0
	systrace2tsv -q -t info -f events,first_ts_ns t | is 'events|first_ts_ns' '0|'
}

check 'logs has the lines in order, on the clock of the trace, even those before its first snapshot'
run() {
	exits 0 systrace2tsv --no-header -t logs "$TRACES/readings.pftrace"
	is '2|0||0||I|e|n=-1 r=0.1 s=x' '5|7|app|8|worker|E|t|a\nb' <out
	says '2 log lines that it could not parse'
}

check 'irqs pairs an entry with the exit of its number on its CPU, and not across a loss'
run() {
	exits 0 systrace2tsv --no-header --relative -t irqs "$TRACES/readings.txt"
	is '20000|2000|0|irq|usb host|6|hal' '19000|5000|0|softirq|RCU|6|hal' '26000|1000|0|softirq|12|6|hal' <out
	says '4 interrupt events'
	systrace2tsv -q --no-header -t irqs "$TRACES/readings.pftrace" | is '81|4|0|irq|timer|8|worker'
}

check 'from Android 13 a start is a numbered launch that completed'
run() {
	markers '1 1 S|1|launchingActivity#1|0' '2 1 S|1|launching: a|0' '3 5 B|5|activityStart' '4 5 E' '5 5 B|5|DrawFrames 1' \
		'6 1 F|1|launching: a|0' '7 1 F|1|launchingActivity#1|0' '8 1 I|1|launchingActivity#1:completed:a' '9 5 E' \
		'10 1 S|1|launchingActivity#2|0' '11 1 F|1|launchingActivity#2|0' '12 1 I|1|launchingActivity#2:completed-same-process:a' \
		'13 1 S|1|launchingActivity#3|0' '14 1 F|1|launchingActivity#3|0' '15 1 I|1|launchingActivity#3:failed' \
		'16 1 S|1|launchingActivity#4|0' '18 1 F|1|launchingActivity#4|0' '19 1 I|1|launchingActivity#4:completed-hot:b'
	starts '1000|6000|5|a|warm|8000' '16000|2000||b|hot|'
}

check 'on Android 10 to 12 a start begins with its intent, and a failed one has no row'
run() {
	intent='B|1|MetricsLogger:launchObserverNotifyIntentStarted'
	markers "1 1 $intent" '1 1 E' '2 1 S|1|launching: failed|0' '3 1 F|1|launching: failed|0' \
		"4 1 $intent" '4 1 E' '5 1 S|1|launching: a|0' '6 5 B|5|bindApplication' '6 5 E' '7 5 B|5|activityResume' '7 5 E' \
		'8 1 F|1|launching: a|0' '9 1 B|1|MetricsLogger:launchObserverNotifyActivityLaunchFinished' \
		'10 5 B|5|activityResume' '11 5 B|5|DrawFrame' '12 5 E'
	starts '4000|4000|5|a|cold|8000'
}

check 'up to Android 9 a resume outside a launch is a hot start, up to the first frame of its process'
run() {
	markers '1 1 S|1|launching: a|0' '2 5 B|5|activityResume' '3 5 E' '4 1 F|1|launching: a|0' '5 6 B|6|activityResume' '6 6 E' \
		'7 5 B|5|DrawFrame' '8 5 E' '9 6 B|6|DrawFrame' '10 6 E' '11 6 B|6|activityResume' '12 1 S|1|launching: b|0'
	starts '1000|3000|5|a|hot|7000' '5000|5000|6|p6|hot|5000'
	exits 0 systrace2tsv -t startups t
	says 'had not finished'
	resume='bundle{event{time:1 tid:5 print{text:"B|5|activityResume"}} event{time:2 tid:5 print{text:"B|5|DrawFrame"}}'
	for case in 28:1 29:0; do
		echo "system{sdk:${case%:*}}
			$resume event{time:3 tid:5 print{text:\"E\"}}}" | trace
		equal "$(systrace2tsv -q -t startups t | rows)" "${case#*:}"
	done
}

check 'stacks adds up closed slices, apart for each column that is chosen'
run() {
	markers '0 1 B|1|a' '1 1 B|1|b;c' '3 1 E' '7 1 E' '8 2 B|2|a' '9 2 E' '10 2 B|2|open' '14 1 C|1|n|1'
	exits 0 systrace2tsv -t stacks -f +self_cpu_ns t
	is 'stack|self_ns|self_cpu_ns' 'a|6000|' 'a;b:c|2000|' <out
	says '1 slice with no end'
	systrace2tsv --close-open --no-header -t stacks -f +tid t | is 'a|5000|1' 'a;b:c|2000|1' 'a|1000|2' 'open|4000|2'
	fields=thread,stack,self_ns,self_cpu_ns
	systrace2tsv -q -f "$fields" "$TRACES/scroll.html" | tsvtop -n 0 -g thread,stack -k self_ns -A self_cpu_ns:sum |
		tsvwhere --no-header -f "${fields}_sum" | sort >sums
	systrace2tsv -q --no-header -t stacks -f "$fields" "$TRACES/scroll.html" | sort | same sums
}

check 'stacks adds up sandboxed threads that share a tid, unless the pid is chosen'
run() {
	printf 'seq:1 %s\n' 'flags:1 track{uuid:1 thread{pid:10 tid:1}}' 'track{uuid:2 thread{pid:20 tid:1}}' \
		'time:1 event{type:1 track:1 name:"a"}' 'time:3 event{type:2 track:1}' \
		'time:1 event{type:1 track:2 name:"a"}' 'time:6 event{type:2 track:2}' |
		python3 "$ROOT/tests/tools/pftrace.py" >t
	systrace2tsv --no-header -t stacks -f tid,stack,self_ns t | is '1|a|7'
	systrace2tsv --no-header -t stacks -f pid,tid,stack,self_ns t | is '10|1|a|2' '20|1|a|5'
}

check 'an empty table says what to record, and which tables have rows'
run() {
	exits 0 systrace2tsv -t frames "$TRACES/readings.pftrace"
	says 'record android.surfaceflinger' 'one of events, system, logs, irqs'
	exits 0 systrace2tsv -t sched "$TRACES/app.pftrace"
	says 'record the category sched' 'one of slices, events, marks, async, frames, system, logs, startups, stacks'
	printf 'a-1 [0] 1.0: %s\n' 'cpu_idle: state=1 cpu_id=0' 'binder_transaction: transaction=1' 'softirq_exit: vec=1' >t
	for case in logs:android.log system:linux.sys_stats irqs:'category irq' startups:'am, wm' slices:atrace_apps; do
		exits 0 systrace2tsv -t "${case%%:*}" t
		says "${case#*:}"
		grep -q 'one of events, power, binder$' err
	done
}

check 'a trace of readings that is cut or has a byte changed gives rows or an error'
run() {
	python3 - "$TRACES/readings.pftrace" <<-'END'
		import sys
		data = open(sys.argv[1], "rb").read()
		for i in range(len(data)):
		    open(f"cut{i}", "wb").write(data[:i])
		    open(f"changed{i}", "wb").write(data[:i] + bytes([data[i] ^ (1 << i % 8)]) + data[i + 1:])
	END
	for table in system logs irqs; do
		exits 2 capped 256 120 systrace2tsv -H -t $table ./cut* ./changed*
		says 'cut short'
		[ "$(rows <out)" -gt 100 ]
	done
}
