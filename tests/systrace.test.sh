# shellcheck shell=sh
# systrace2tsv: containers, layouts, and the tables slices, events, marks and info.

TRACES=$FIXTURES/systrace2tsv

# marks TEXT...: a trace of one thread, with a marker each microsecond from 1.000001.
marks() {
	printf '%s\n' "$@" | awk '{ printf "main-5 (5) [000] ...1 1.%06d: tracing_mark_write: %s\n", NR, $0 }'
}

check 'every line layout is read, in one file'
run() {
	exits 0 systrace2tsv -t events -f ts_ns,cpu,pid,tid,thread,flags,event,line "$TRACES/layouts.txt"
	is 'ts_ns|cpu|pid|tid|thread|flags|event|line' \
		'1000001000|1||0|<idle>||cpu_idle|2' \
		'1000002000|2|3600|3690|RenderThread|d..2|tracing_mark_write|3' \
		'1000003000|1|1500|1739|GLThread 35|...1|tracing_mark_write|4' \
		'1000004000|3||5301||dNLh1.2|0|5' \
		'1000005000|0|70|77|a-1 (  9) [2]|||6' \
		'1000006007|5||6244|trace-cm|d..4.|print|7' \
		'1000007000|0||1|init|d..2.||8' \
		'1000008000|5||1702|sh||print|9' \
		'1000009000|0||8|#hash||workqueue_queue_work|12' <out
	says 'layouts.txt:10: warning: skipped 1 line' 'lost 17 events'
	systrace2tsv -q -t info "$TRACES/layouts.txt" | tail -n 1 | is 'text|9|1000001000|1000009000|5|17|1|1|1'
}

check 'a line is never taken for the one before it'
run() {
	printf '          worker-1 [%s: e: x\n' '000] d..2   9.000001' '001] d..2   9.000002' '002] .N.1   9.000003' \
		'003] d..2  19.000004' '004] d..2  19.000005007' '005] d.2   19.000006' '006]   19.000007' \
		'007]   19.000008' '1008]  19.000009' '009] d 2  19.000010' | exits 0 systrace2tsv -t events -f cpu,flags,ts_ns
	is 'cpu|flags|ts_ns' '0|d..2|9000001000' '1|d..2|9000002000' '2|.N.1|9000003000' '3|d..2|19000004000' \
		'4|d..2|19000005007' '5|d.2|19000006000' '6||19000007000' '7||19000008000' '1008||19000009000' <out
	says 'skipped 1 line'
}

check 'marks gives the kind, the name and the whole text'
run() {
	systrace2tsv -q -t marks -f kind,name,text "$TRACES/layouts.txt" | tr '|' / |
		is 'kind|name|text' 'B|a/b|B/3600/a/b' 'C|fps|C/1500/fps/-60' 'E||E' 'I|now|I/6244/now' '||Error: none'
}

check 'slices nest, close innermost first, and open ones come last'
run() {
	marks E 'B|5|outer' 'B|5|a;b' 'Error x' 'E|5|other' 'B|5|' 'E|5' E 'B|5|left' 'Begin' >t.txt
	exits 0 systrace2tsv --relative -f +stack,end_ns,line t.txt
	is 'ts_ns|dur_ns|self_ns|cpu_ns|pid|process|tid|thread|depth|status|name|stack|end_ns|line' \
		'2000|2000|2000||5|main|5|main|1|closed|a;b|outer;a:b|4000|3' \
		'5000|1000|1000||5|main|5|main|1|closed||outer;|6000|6' \
		'1000|6000|3000||5|main|5|main|0|closed|outer|outer|7000|2' \
		'8000||||5|main|5|main|0|open|left|left||9' <out
	says '1 end with no begin and 1 slice left open'
}

check 'an end before its begin gives 0 and a warning'
run() {
	printf 'a-1 [0] 1.%s\n' '5: 0: B|1|x' '4: 0: E' | exits 0 systrace2tsv -f dur_ns,self_ns
	is 'dur_ns|self_ns' '0|0' <out
	says ':2: warning: slice ends 100000000 ns before it begins'
}

check 'names come from the line, else the dump, else comm=; a pid never from a counter'
run() {
	cat >t.html <<-'END'
		<html>
		<script>var a = /^  <script class="trace-data" type="application\/text">$/;
		var b = 'ghost-9 (9) [000] ...1 1.000000: x: y';</script>
		  <script class="trace-data" type="application/text">
		PROCESS DUMP
		USER PID PPID VSZ RSS WCHAN PC S NAME COMM
		u0 500 1 9 9 0 S org.example.notes app_process
		root 9 2 0 0 0 0 I [irq/9 spi] x
		USER PID TID CMD
		u0 500 501 Disk Writer
		u0 500 502 stale
		root 9 9 irq
		  </script>
		  <script class="trace-data" type="application/text">
		# tracer:
		CGROUP DUMP
		cpuset 1 6 1
		  </script>
		  <script class="trace-data" type="application/text">
		# tracer: nop
		<...>-501 (-----) [0] 1.1: sched_wakeup: comm=woken pid=7 prio=120
		fresh-502 (-----) [0] 1.2: task_rename: pid=8 oldcomm=a newcomm=new name oom_score_adj=0
		<...>-502 (-----) [0] 1.3: sched_wakeup: comm=wrong pid=501 prio=120
		<...>-7 (-----) [0] 1.4: 0: C|500|n|1
		<unknown>-8 (-----) [0] 1.5: 0: B|7|ends in  </script>
		<...>-9 (-----) [0] 1.6: 0: E  </script>
		<!-- END TRACE -->
	END
	exits 0 systrace2tsv -t threads -f pid,process,tid,thread t.html
	is 'pid|process|tid|thread' '||7|woken' '7|woken|8|new name' '9|[irq/9 spi]|9|irq' \
		'500|org.example.notes|501|Disk Writer' '500|org.example.notes|502|fresh' <out
	silent
	systrace2tsv -t marks -f kind,name,line t.html |
		is 'kind|name|line' 'C|n|24' 'B|ends in  </script>|25' 'E||26'
}

check 'each container gives the events of its text'
run() {
	head -n 4 "$TRACES/layouts.txt" | systrace2tsv -t events >expected
	sed -n '3,$p' "$TRACES/legacy.html" | head -n 5 >no-page
	tail -n +2 no-page >no-opener
	for file in "$TRACES/small.json" "$TRACES/trace2html.html" "$TRACES/legacy.html" no-page no-opener; do
		exits 0 systrace2tsv -t events "$file"
		grep -v clock_sync out | same expected
		systrace2tsv --no-header -t info -f container,first_ts_ns "$file" >>containers
	done
	printf '%s\t1000001000\n' json trace2html legacy-html legacy-text legacy-text | same containers
	systrace2tsv -q -f process "$TRACES/small.json" | is process 'café.😀'
	systrace2tsv --relative -t marks -f ts_ns "$TRACES/legacy.html" | is ts_ns 1000 2000 ''
}

check "atrace -z is read after a terminal has changed its line ends"
run() {
	python3 - "$TRACES/scroll.html" <<-'END'
		import sys, zlib
		text = b"".join(line for line in open(sys.argv[1], "rb") if b" [00" in line)
		packed = b"TRACE:\n" + zlib.compress(text.replace(b"\n", b"\r\n"), 0)
		for name, ending in ("clean", b"\n"), ("adb", b"\r\n"), ("windows", b"\r\r\n"):
		    open(name, "wb").write(packed.replace(b"\n", ending) + b"bye")
	END
	systrace2tsv -t events "$TRACES/scroll.html" >expected
	for file in clean adb windows; do
		exits 0 systrace2tsv -t events "$file"
		same expected <out
		silent
	done
}

check 'a container that is cut anywhere in its data gives sound rows, a message and exit 2'
run() {
	for name in scroll.html small.json trace2html.html legacy.html markers.ctrace; do
		size=$(wc -c <"$TRACES/$name")
		systrace2tsv -t events "$TRACES/$name" >whole
		for percent in 40 55 70 85 92; do
			head -c $((size * percent / 100)) "$TRACES/$name" >part
			refuses 'cut short' systrace2tsv -t events part
			head -n "$(wc -l <out)" whole | same out
		done
	done
}

check 'plain text may lack its last LF, unless the line breaks off or the header promised more'
run() {
	marks 'B|5|a' 'E|5' 'B|5|last' | head -c -1 >t.txt
	systrace2tsv -q -f name t.txt | is name a last
	head -c -40 t.txt | refuses ':3: trace is cut short' systrace2tsv -f name
	is name a <out
	{ echo '# entries-in-buffer/entries-written: 9/12   #P:2' && cat t.txt; } >promised
	refuses ':4: trace is cut short' systrace2tsv promised
	echo >>promised
	exits 0 systrace2tsv promised
	says 'counts 9 events, but there are 3' 'lost 3 events'
}

check 'what holds no trace is refused with the reason'
run() {
	echo '{"traceEvents": []}' | refuses systemTraceEvents systrace2tsv
	echo '<!DOCTYPE html>' | refuses 'no trace text' systrace2tsv
	sed 's/^H4sI/H4s*/' "$TRACES/trace2html.html" | refuses 'base64 data is damaged' systrace2tsv
	sed 's/nop/n\\qp/' "$TRACES/small.json" | refuses 'bad escape' systrace2tsv
}

check 'oddities are never silent'
run() {
	marks 'C|5|n|1' | exits 0 systrace2tsv
	says 'no B markers' 'events, marks, counters'
	equal "$(rows <out)" 0
	{ marks 'B|5|a' && echo 'a-x [0] 1.0: tracing_mark_write: E'; } | exits 0 systrace2tsv
	says ':2: warning: marker on a line that does not parse'
	echo 'a-1 [0] d..2. 34: sched_switch: odd' | exits 0 systrace2tsv -t events -f ts_ns
	is ts_ns 34 <out
	says 'clock is a counter' 'sched_switch is not understood'
}

check '-e keeps events, and --args makes columns of keys'
run() {
	exits 0 systrace2tsv -e workqueue_queue_work,cpu_idle,typo -f event,state,struct,function,cpu_2,action \
		--args state,struct,function,cpu,action,none "$TRACES/layouts.txt"
	is 'event|state|struct|function|cpu_2|action' 'cpu_idle|4294967295||||' \
		'workqueue_queue_work||00aa|flush it|-1|TIMER' <out
	says 'no event is named "typo"' 'no event has the key "none"'
	systrace2tsv -e sched_switch --args prev_state,next_comm,next_prio -f prev_state,next_comm,next_prio \
		"$TRACES/scheduler.txt" | sed -n '2p;5p' | is 'R|job:7 [2] (x)|-1' 'R+|x ==> next_pid=|120'
	refuses '-t events' systrace2tsv -t sched --args a
}

check 'a value ends before a unit, an arrow, or a comma and a key'
run() {
	echo 'a-1 [0] 1.0: e: runtime=32 [ns] old=97 => new=120 a=1,b=x, y,c=3' |
		systrace2tsv --args runtime,old,a,b,c -f runtime,old,a,b,c --no-header | is '32|97|1|x, y|3'
}

check "a marker is one whatever the kernel's compiler added to its name"
run() {
	printf 'a-1 [0] 1.%s\n' '1: tracing_mark_write.llvm.12: B|1|x' '2: tracing_mark_write+0x8/0x1a: E' |
		systrace2tsv -f name,dur_ns | is 'name|dur_ns' 'x|100000000'
}

check 'a thread does not run before its wake-up, even on a CPU whose clock lags'
run() {
	switch='sched_switch: prev_comm=%s prev_pid=%s prev_prio=120 prev_state=S ==> next_comm=%s next_pid=%s next_prio=120'
	# shellcheck disable=SC2059 # the format is made of parts
	printf "a-1 [0] 1.000000: $switch\nb-2 [0] 1.000100: %s\nc-3 [1] 1.000090: $switch\na-1 [1] 1.000200: $switch\n" \
		a 1 b 2 'sched_waking: comm=a pid=1 prio=120 target_cpu=001' c 3 a 1 a 1 c 3 >t
	systrace2tsv -t sched t | tsvwhere --no-header tid=1 -f ts_ns,dur_ns | is '1000100000|100000'
}

check 'what may make rows wrong gets a warning'
run() {
	marks 'B|-1|x' 'B|5|y' E | exits 0 systrace2tsv
	says ':1: warning: marker "B|-1|x" lacks a pid'
	cat "$TRACES/nnapi.txt" "$TRACES/nnapi.txt" | exits 0 systrace2tsv
	says 'another trace starts here'
	{ marks 'B|5|y' E && echo '##### CPU 1 buffer started ####'; } >wrapped
	exits 0 systrace2tsv wrapped
	says ':3: warning: the buffer wrapped' 'ts_ns 1000002000'
	grep -v sched_wak "$TRACES/scroll.html" | exits 0 systrace2tsv -t states
	says 'no sched_waking or sched_wakeup'
	sed 's/prev_state=R+/prev_state=256/' "$TRACES/scroll.html" | exits 0 systrace2tsv -f +sleep_ns
	says 'numbers that differ between kernels'
	printf '%s\n' '{"systemTraceEvents": "a-1 [0] 1.0: 0: B|1|x\n",' \
		'"androidProcessDump": "u 1 0 9 9 0 0 S name x\n"}' | exits 0 systrace2tsv
	says 'the process dump follows the events'
	iconv -f LATIN1 -t UTF-16 "$TRACES/markers.ctrace" | refuses 'saved as text' systrace2tsv
}

check 'the warning about unpaired markers names the longest open slice, and the worst thread'
run() {
	printf '%s: 0: %s\n' 'a-1 [0] 1.0' E 'b-2 [0] 1.1' E 'b-2 [0] 1.2' E 'c-3 [0] 2.0' 'B|3|stuck' \
		'c-3 [0] 2.1' 'B|3|inner' 'a-1 [0] 7.0' 'B|1|edge' | exits 0 systrace2tsv
	says '3 ends with no begin and 3 slices left open' '"stuck" on tid 3, for 5.00 s' '2, are on tid 2 "b"'
}

check '--args writes only our own form of number bare, and warns if -f leaves a key out'
run() {
	echo 'a-1 [0] 1.0: e: a=-0x10 b=+1e5 c=-1.5 d=0xff e=-1e5' >t.txt
	exits 0 systrace2tsv --args a,b,c,d,e -f a,b,c,d,e t.txt
	is 'a|b|c|d|e' '\-0x10|\+1e5|-1.5|0xff|\-1e5' <out
	silent
	exits 0 systrace2tsv --args a,c -f ts_ns,a t.txt
	is 'ts_ns|a' '1000000000|\-0x10' <out
	says 'leaves out the column "c"'
}

check 'recordings that were appended to one file are all read, with a warning'
run() {
	cp "$TRACES/markers.ctrace" z
	cp "$TRACES/markers.txt" text
	{ echo 'capturing trace... done' && echo TRACE: && cat text; } >plain
	{ echo 'capturing trace... done' && cat z && echo bye; } >chatty
	python3 -c 'import sys; sys.stdout.buffer.write(open("z", "rb").read().replace(b"\n", b"\r\n"))' >crlf
	one=$(systrace2tsv -t events text | rows)
	for pair in 'z z' 'chatty chatty' 'crlf crlf' 'z plain' 'plain z' 'text z' 'chatty text'; do
		# shellcheck disable=SC2086 # two names
		cat $pair | exits 0 systrace2tsv -t events
		equal "$pair $(rows <out)" "$pair $((2 * one))"
		equal "$(grep -c 'another trace starts here' err)" 1
	done
}
