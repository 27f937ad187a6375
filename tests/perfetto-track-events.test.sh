# shellcheck shell=sh
# systrace2tsv on Perfetto's track events: sequences, clocks, tracks, counters and annotations.
# Types 1 to 4 are begin, end, instant and counter. Flag 1 clears a sequence's state, and 2 needs it.

trace() {
	python3 "$ROOT/tests/tools/pftrace.py" >t
}

# shows TABLE FIELDS ROW...
shows() {
	systrace2tsv -q --no-header -t "$1" -f "$2" t >got
	shift 2
	is "$@" <got
}

check 'an iid means what its sequence last made it mean, and slices pair in time order'
run() {
	trace <<-'END'
		seq:1 flags:1 defaults{event{track:5}} track{uuid:5 thread{pid:1 tid:2 name:"main"}}
		time:30 event{type:2} seq:1 flags:2
		time:10 event{type:1 name_iid:1 categories:[1 2]} seq:1 flags:2 interned{name{iid:1 text:"first"} category{iid:1 text:"a"} category{iid:2 text:"b"}}
		seq:2 flags:1 time:15 event{type:1 name_iid:1 track:5}
		seq:2 flags:2 time:16 event{type:2 track:5}
		seq:1 flags:3 time:20 event{type:1 name_iid:1 track:5} interned{name{iid:1 text:"second"}}
		seq:1 flags:2 time:25 event{type:2}
		seq:1 flags:2 dropped:1 time:26 event{type:1 name:"lost"}
		track{uuid:5 thread{pid:1 tid:2}}
		track{uuid:6 process{pid:1 name:"browser --type=gpu"}}
	END
	shows slices dur_ns,self_ns,process,thread,stack,category '1|1|browser|main|first;|' \
		'5|5|browser|main|first;second|' '20|14|browser|main|first|a,b'
}

check "times go to the trace's clock, in steps and through a third clock"
run() {
	trace <<-'END'
		snapshot{clock{id:6 time:5000} clock{id:3 time:1000}}
		seq:1 flags:1 defaults{clock:64} snapshot{clock{id:3 time:2000} clock{id:64 time:10 unit:100 incremental:1}}
		seq:1 time:1 event{type:3 name:"step"}
		seq:1 time:2 track{uuid:1}
		seq:1 time:900 clock:3 event{type:3 name:"before all"}
		seq:1 time:1 event{type:3 name:"more steps"}
		snapshot{clock{id:6 time:9000} clock{id:3 time:3000}}
		time:2999 clock:3 event{type:3 name:"by the first"}
		time:3000 clock:3 event{type:3 name:"by the second"}
		seq:2 time:5 clock:64 event{type:3 name:"no path"}
	END
	shows async ts_ns,name '4900|before all' '6100|step' '6400|more steps' '6999|by the first' '9000|by the second'
	printf '%s\n' 'snapshot{clock{id:6 time:50} clock{id:3 time:10} primary:3}' 'time:7 event{type:3}' \
		'bundle{event{time:48 cpu_idle{}}}' | trace
	shows info events,first_ts_ns,last_ts_ns '2|7|8'
}

check "slices on other tracks nest in async, and belong to their ancestor's process"
run() {
	trace <<-'END'
		time:1 event{type:1 track:9 name:"load"}
		time:2 event{type:1 track:9 name:"parse"}
		time:3 event{type:3 track:2 name:"tick"}
		time:4 event{type:2 track:9}
		time:5 event{type:1 track:8 name:"loop"}
		time:6 event{type:1 track:0 name:"global"}
		time:9 event{type:2 track:9}
		track{uuid:9 parent:2 name:"network"}
		track{uuid:2 thread{pid:4 tid:5}}
		track{uuid:8 parent:8}
	END
	shows async dur_ns,self_ns,pid,tid,track,cookie,depth,status,name '||4|5||||instant|tick' \
		'2|2|4|5|network|9|1|closed|parse' '8|6|4|5|network|9|0|closed|load' '|||||8|0|open|loop' '|||||0|0|open|global'
}

check "a thread's track shares its stack with markers unless it says not, and a tid may be in two processes"
run() {
	trace <<-'END'
		track{uuid:1 thread{pid:1 tid:2 name:"shared"}}
		track{uuid:2 thread{pid:1 tid:3} apart:1}
		track{uuid:3 thread{pid:7 tid:2 name:"sandboxed"}}
		bundle{event{time:1 tid:2 print{text:"B|1|mark"}} event{time:1 tid:3 print{text:"B|1|mark"}}}
		time:2 event{type:1 track:1 name:"a"}
		time:2 event{type:1 track:2 name:"b"}
		time:2 event{type:1 track:3 name:"c"}
		time:3 event{type:2 track:1}
		time:4 event{type:2 track:2}
		time:5 event{type:2 track:3}
	END
	shows slices pid,tid,thread,stack '1|2|shared|mark;a' '1|3||b' '7|2|sandboxed|c' '1|2|shared|mark' '1|3||mark'
}

check 'counters are multiplied and added up, and thread time is cpu_ns'
run() {
	trace <<-'END'
		seq:1 flags:1 defaults{event{track:1 extra_tracks:[2]}} track{uuid:1 thread{pid:1 tid:1}}
		track{uuid:2 parent:1 counter{type:1 multiplier:1000 incremental:1}}
		track{uuid:3 parent:1 name:"bytes" counter{multiplier:10 incremental:1}}
		track{uuid:4 name:"load" counter{}}
		seq:1 time:100 event{type:1 name:"a" extras:50}
		seq:1 time:200 event{legacy{phase:'T'} extras:[2]}
		seq:1 time:300 event{type:2 extras:1}
		seq:1 time:1 event{type:4 track:3 value:5}
		seq:1 time:2 event{type:4 track:3 value:-7}
		seq:1 time:3 event{type:4 track:4 real:0.1}
		seq:1 time:4 event{type:4 track:4 real:1.5e-7}
	END
	shows slices dur_ns,cpu_ns,sleep_ns '200|3000|'
	shows counters pid,name,value '1|bytes|50' '1|bytes|-20' '|load|0.1' '|load|0.00000015'
}

check "legacy events have the phases of Chrome's JSON, and old writers their own times"
run() {
	trace <<-'END'
		seq:1 flags:1 thread{pid:1 tid:2 time_us:10}
		seq:1 event{step_us:1 name:"child" legacy{phase:'X' dur_us:2}}
		seq:1 event{step_us:0 name:"parent" legacy{phase:'X' dur_us:5}}
		seq:1 event{time_us:20 name:"elsewhere" legacy{phase:'B' pid:8 tid:9}}
		seq:1 event{time_us:21 legacy{phase:'E' pid:8 tid:9}}
		seq:1 time:1 event{name:"a" category:"net" legacy{phase:'b' id:255}}
		seq:1 time:2 event{name:"b" category:"net" legacy{phase:'b' local_id:255}}
		seq:1 time:3 event{name:"c" category:"x" legacy{phase:'S' id:255}}
		seq:1 time:4 event{category:"net" legacy{phase:'e' id:255 pid:8}}
		seq:1 time:5 event{category:"net" legacy{phase:'e' local_id:255 pid:8}}
		seq:1 time:7 event{name:"c" category:"y" legacy{phase:'F' id:255}}
		seq:1 time:8 event{name:"d" legacy{phase:'R'}}
	END
	shows slices ts_ns,dur_ns,self_ns,pid,tid,stack '20000|1000|1000|8|9|elsewhere' '11000|2000|2000|1|2|parent;child' \
		'11000|5000|3000|1|2|parent'
	shows async dur_ns,pid,track,cookie,status,name '3|1|net|0xff|closed|a' '4|1|x|0xff|closed|c' '|1|||instant|d' \
		'|1|net|0xff|open|b'
}

check "annotations are flattened, and an end's replace its begin's"
run() {
	trace <<-'END'
		seq:1 flags:1 defaults{event{track:1}} track{uuid:1 thread{pid:1 tid:1}} interned{key{iid:1 text:"url"} value{iid:1 text:"=a b"}}
		seq:1 time:1 event{type:1 arg{key_iid:1 string_iid:1} arg{key:"n" int:1} arg{key:"a" entry{key:"b" item{bool:1} item{real:0.25}}}}
		seq:1 time:2 event{type:2 arg{key:"n" int:-2} arg{key:"old" nested{key:"p" key:"q" entry{int:3} entry{item{string:"s"}}}} arg{key:"at" pointer:255}}
	END
	shows slices args 'url==a b a.b[0]=true a.b[1]=0.25 n=-2 old.p=3 old.q[0]=s at=0xff'
	systrace2tsv -t slices --args url,n,'a.b[1]' -f url,n,'a.b[1]' t | is 'url|n|a.b[1]' '\=a b|-2|0.25'
	echo "time:1 event{type:3 arg{$(printf 'item{%.0s' $(seq 70))" | trace
	refuses 'limit of 64' systrace2tsv -t async -f +args t
}

check '-e keeps an end with its begin, and track events are counted but not listed'
run() {
	trace <<-'END'
		seq:1 flags:1 defaults{event{track:1}} track{uuid:1 thread{pid:1 tid:1}}
		seq:1 time:1 event{type:1 name:"kept"}
		seq:1 time:2 event{type:1 name:"other"}
		seq:1 time:3 event{type:1 name:"kept"}
		seq:1 time:4 event{type:2}
		seq:1 time:6 event{type:2}
		seq:1 time:9 event{type:2}
	END
	systrace2tsv -e kept -f dur_ns,self_ns,stack t | is 'dur_ns|self_ns|stack' '1|1|kept;kept' '8|7|kept'
	systrace2tsv -e kept -t info -f events t | is events 4
	shows threads tid,events '1|6'
	exits 0 systrace2tsv -t events t
	equal "$(rows <out)" 0
	says 'one of slices'
}

check 'more track events than memory holds are sorted through a temporary file'
run() {
	name=$(head -c 60000 /dev/zero | tr '\0' x)
	{
		echo "seq:1 flags:1 interned{name{iid:1 text:\"$name\"}}"
		seq 1000 | awk '{ print "seq:1 time:" $1 * 7919 % 1000 " event{type:3 name_iid:1 category:\"" $1 * 7919 % 1000 "\"}" }'
	} | trace
	seq 0 999 | sed 's/.*/&\t&/' >expected
	systrace2tsv --no-header -t async -f ts_ns,category t | same expected
	TMPDIR=/nowhere refuses 'temporary file' systrace2tsv -t async t
}
