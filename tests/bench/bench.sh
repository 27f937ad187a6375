#!/bin/sh
# Times each program beside the peers that are installed, checks that their answers agree, and
# prints a TSV table. BENCH_DIR holds the inputs; RUNS is the usual number of runs, whose median
# counts; ONLY is a pattern that picks jobs. Exits 1 if an answer differs or a target is missed.
#
# shellcheck disable=SC2016 # commands are quoted for the shell that runs them
set -eu
build=$(cd "${BUILD:-build}" && pwd)
root=$(cd "$(dirname "$0")/../.." && pwd)
inputs=${BENCH_DIR:-$build/bench}
sh "$(dirname "$0")/inputs.sh" "$inputs"
cd "$inputs"
PATH=$build/bin:$build/tests/bench:$PATH:/usr/sbin
TAB=$(printf '\t')
LC_ALL=C
export TAB LC_ALL
status=0
trap 'rm -f ours.* theirs.* sorted.tsv million.tsv' EXIT

wanted() {
	printf '%s\n' "$1" | grep -q -e "${ONLY:-}" && command -v "${2%% *}" >/dev/null
}

# timed RESULT COMMAND. Writing over an old output would add the freeing of its pages.
timed() {
	rm -f sorted.tsv
	eval "stopwatch $1 $2" >/dev/null 2>"$1.err" </dev/null || { cat "$1.err" >&2 && exit 2; }
}

median() {
	sort -n "$1" | awk '{ s[NR] = $1; if ($2 > peak) peak = $2 } END { print s[int((NR + 1) / 2)], peak / 1024 }'
}

# race OURS PEER_NAME PEER [RATIO [MIB]]: the runs alternate, so that both meet the same machine.
race() {
	wanted "$1" "$3" || return 0
	rm -f ours.* theirs.*
	for _ in $(seq "${runs:-${RUNS:-5}}"); do
		timed ours.times "$1"
		timed theirs.times "$3"
	done
	echo "$(median ours.times) $(median theirs.times)" |
		awk -v job="$1" -v peer="$2" -v ratio="${4:-}" -v mib="${5:-}" '{
			met = (ratio == "" || $1 / $3 <= ratio) && (mib == "" || $2 <= mib)
			printf "%s\t%s\t%.3f\t%.3f\t%.3f\t%s\t%.0f\t%s\t%.0f\t%s\n", job, peer, $1, $3, $1 / $3,
			    ratio, $2, mib, $4, ratio mib == "" ? "" : met ? "met" : "missed"
			exit !met
		}' || status=1
}

# agree OURS PEER: two pipelines must print the same, and something.
agree() {
	wanted "$1" "$2" || return 0
	sh -c "$1" >ours.answer
	sh -c "$2" >theirs.answer
	[ -s ours.answer ] && cmp ours.answer theirs.answer >&2 && return 0
	echo "bench: the answers differ: $1" >&2
	status=1
}

# same_on_any_threads ARGUMENTS
same_on_any_threads() {
	agree "systrace2tsv -q $1 | cksum" "env TRACETSV_THREADS=1 TRACETSV_SIMD=portable systrace2tsv -q $1 | cksum"
	agree "systrace2tsv -q $1 | cksum" "env TRACETSV_THREADS=8 systrace2tsv -q $1 | cksum"
}

# as_it_comes FILE MIB: compressed, and from a pipe.
as_it_comes() {
	agree "systrace2tsv -q $1.gz | cksum" "cat $1 | systrace2tsv -q | cksum"
	race "systrace2tsv $1.gz" gzip "gzip -dc $1.gz" 1.0 "$2"
	race "sh -c 'cat $1 | systrace2tsv'" md5sum "sh -c 'cat $1 | md5sum'" '' "$2"
}

printf 'job\tpeer\tseconds\tpeer_seconds\tratio\ttarget\tmib\ttarget_mib\tpeer_mib\tverdict\n'

count_fields="mawk '{n+=NF}END{print n}'"
agree 'systrace2tsv -q -t events trace.html | tsvwhere --no-header event=sched_switch | wc -l' \
	'grep -c ": sched_switch: " trace.html'
agree 'systrace2tsv -q trace.html.gz' 'gzip -dc trace.html.gz | systrace2tsv -q'
same_on_any_threads trace.html
runs=21
race 'systrace2tsv trace.html' mawk "$count_fields trace.html" 0.25 32
runs=
for table in events marks counters async sched states threads info; do
	race "systrace2tsv -t $table trace.html" mawk "$count_fields trace.html" 0.8 32
done
race 'systrace2tsv trace.html.gz' gzip 'gzip -dc trace.html.gz' 0.6 32

agree 'systrace2tsv -q -t marks trace.pftrace | tsvwhere --no-header kind=S | wc -l' \
	'grep -ao "S|[0-9]*|" trace.pftrace | wc -l'
runs=11
for job in 'slices 1.5' 'sched 1.3' 'states 1.3' 'frames 0.5' 'events 3'; do
	same_on_any_threads "-t ${job% *} trace.pftrace"
	race "systrace2tsv -t ${job% *} trace.pftrace" md5sum 'md5sum trace.pftrace' "${job#* }" 64
done
race 'systrace2tsv -t system trace.pftrace' sched 'systrace2tsv -t sched trace.pftrace' 1.0 64
race 'systrace2tsv -t startups trace.pftrace' slices 'systrace2tsv -t slices trace.pftrace' 1.0 64
runs=3
as_it_comes trace.pftrace 64
race 'systrace2tsv long.pftrace' md5sum 'md5sum long.pftrace' '' 64
race 'systrace2tsv tenfold.pftrace' md5sum 'md5sum tenfold.pftrace' '' 64

agree 'systrace2tsv -q trace.json | tsvwhere -q --no-header status=closed | wc -l' \
	'grep \"ph\":\"X\" trace.json | grep -c \"dur\":'
same_on_any_threads trace.json
runs=11
race 'systrace2tsv trace.json' md5sum 'md5sum trace.json' 1.0 96
runs=3
race 'systrace2tsv -t events trace.json' md5sum 'md5sum trace.json'
as_it_comes trace.json 96
race 'systrace2tsv tenfold.json' md5sum 'md5sum tenfold.json' '' 96
runs=

self_cost='/^calls=/ { skip = NR + 1 } /^[0-9+*-]/ && NR != skip { n += $at } /^positions:/ { at = NF }'
for file in xdebug.out callgrind.out; do
	agree "calltree2tsv -q $file | tsvtop -A 6:sum --no-header | cut -f 5" \
		"mawk -v at=2 '$self_cost END { printf \"%.0f\\n\", n }' $file"
done
race 'calltree2tsv xdebug.out' mawk "$count_fields xdebug.out" 0.4 32
race 'calltree2tsv callgrind.out' mawk "$count_fields callgrind.out" 0.7 200
race 'calltree2tsv -q -t stacks callgrind.out' calltree2tsv 'calltree2tsv callgrind.out' 3 200
runs=1
race 'calltree2tsv callgrind.out' callgrind_annotate 'callgrind_annotate --auto=no callgrind.out'

runs=
agree 'stacks2tsv perf.txt | tsvtop -A 4:sum --no-header | cut -f 5' \
	"mawk '/cpu-clock: *\$/ { n += \$(NF - 1) } END { printf \"%.0f\n\", n }' perf.txt"
for table in functions stacks; do
	race "stacks2tsv -t $table perf.txt" mawk "$count_fields perf.txt" 0.5 32
done
agree 'stacks2tsv -t info -e samples -f total --no-header devtools.json' \
	'echo $((100 * $(grep -c ProfileChunk devtools.json)))'
race 'stacks2tsv devtools.json' md5sum 'md5sum devtools.json' 1.5 32
runs=3
race 'stacks2tsv tenfold.txt' mawk "$count_fields tenfold.txt" 0.5 32

runs=21
agree 'profile2tsv -q -m System.map profile.raw | tsvwhere "function!=[outside]" | tsvtop -A ticks:sum --no-header | cut -f 2' \
	'readprofile -n -m System.map -p profile.raw | awk "\$2 == \"total\" { print \$1 }"'
race 'profile2tsv -n -m System.map -p profile.raw' readprofile 'readprofile -n -m System.map -p profile.raw' 0.3
runs=

table="read_csv('rows.tsv', delim = '\\t', header = true, quote = '', auto_detect = false,
	columns = {'ts_ns': 'BIGINT', 'tid': 'INTEGER', 'name': 'VARCHAR', 'dur_ns': 'BIGINT'})"
as_tsv="(DELIMITER '\\t', QUOTE '', HEADER false)"
export DUCK_GROUP="COPY (SELECT name, sum(dur_ns) FROM $table GROUP BY name ORDER BY 2 DESC) TO '/dev/stdout' $as_tsv"
export DUCK_SORT="COPY (FROM $table ORDER BY dur_ns DESC) TO 'sorted.tsv' $as_tsv"
sums='mawk -F "$TAB" "NR > 1 { s[\$3] += \$4 } END { for (k in s) printf \"%s\t%.0f\n\", k, s[k] }" rows.tsv'
our_sums='tsvtop -g name -k dur_ns -n 0 --no-header rows.tsv | cut -f 1,3 | sort'
agree "$our_sums" "$sums | sort"
agree "$our_sums" 'duckdb -c "$DUCK_GROUP" | sort'
agree "$our_sums" 'mlr --tsvlite --headerless-csv-output stats1 -a sum -f dur_ns -g name rows.tsv | sort'
race 'tsvtop -g name -k dur_ns rows.tsv' mawk "$sums" 0.2 32
race 'tsvtop -g name -k dur_ns rows.tsv' duckdb 'duckdb -c "$DUCK_GROUP"' 0.33 32
runs=1
race 'tsvtop -g name -k dur_ns rows.tsv' miller 'mlr --tsvlite stats1 -a sum -f dur_ns -g name rows.tsv'

# ask_duckdb QUERY: sets what the commands below run.
ask_duckdb() {
	export DUCK_KEYS="COPY ($1) TO '/dev/stdout' $as_tsv"
}

# many_keys AGGREGATE SQL MIB
many_keys() {
	ask_duckdb "SELECT name, $2 FROM read_csv('keys.tsv', $of_keys) GROUP BY name ORDER BY 2 DESC LIMIT 20"
	agree "tsvtop -n 20 -g name -k dur_ns$1 --no-header keys.tsv | cut -f 3" 'duckdb -c "$DUCK_KEYS" | cut -f 2'
	race "tsvtop -g name -k dur_ns$1 keys.tsv" duckdb 'duckdb -c "$DUCK_KEYS"' 0.5 "$3"
}

of_keys="delim = '\\t', quote = '', header = true, auto_detect = false,
	columns = {'name': 'VARCHAR', 'dur_ns': 'BIGINT'}"
runs=3
ask_duckdb "SELECT name, count(*), sum(dur_ns) FROM read_csv('keys.tsv', $of_keys) GROUP BY name ORDER BY 3 DESC"
agree 'tsvtop -g name -n 0 --no-header keys.tsv | cut -f 3 | cksum' 'duckdb -c "$DUCK_KEYS" | cut -f 3 | cksum'
agree 'tsvtop -g name -n 0 --no-header keys.tsv | cut -f 1-3 | sort | cksum' 'duckdb -c "$DUCK_KEYS" | sort | cksum'
race 'tsvtop -g name -n 0 keys.tsv' duckdb 'duckdb -c "$DUCK_KEYS"' 0.5 450
runs=
many_keys '' 'sum(dur_ns)' 320
many_keys :mean 'avg(dur_ns)::DECIMAL(18, 2)' 320
many_keys :p95 'quantile_disc(dur_ns, 0.95)' 450
ask_duckdb "SELECT name, coalesce(new, 0) - coalesce(old, 0) AS delta
	FROM (SELECT name, sum(dur_ns) AS old FROM read_csv('old-keys.tsv', $of_keys) GROUP BY name)
	FULL JOIN (SELECT name, sum(dur_ns) AS new FROM read_csv('new-keys.tsv', $of_keys) GROUP BY name)
	USING (name) ORDER BY abs(delta) DESC LIMIT 20"
agree 'tsvdiff -n 20 --no-header old-keys.tsv new-keys.tsv | cut -f 4 | tr -d -' \
	'duckdb -c "$DUCK_KEYS" | cut -f 2 | tr -d -'
race 'tsvdiff -n 20 old-keys.tsv new-keys.tsv' duckdb 'duckdb -c "$DUCK_KEYS"' 0.5 450
race 'tsvdiff --runs source old-runs.tsv new-runs.tsv' tsvdiff 'tsvdiff -g source,name old-runs.tsv new-runs.tsv'
race 'tsvtop -g name -k dur_ns decimals.tsv' tsvtop 'tsvtop -g name -k dur_ns rows.tsv' 2
runs=

agree 'tsvwhere --no-header name~draw rows.tsv | cksum' 'mawk -F "$TAB" "\$3 ~ /draw/" rows.tsv | cksum'
race 'tsvwhere name~draw rows.tsv' cut 'cut -f3 rows.tsv' 1.0 32

in_ms='mawk -F "$TAB" -v OFS="$TAB" "{ print \$0, \$4 / 1000000 }" rows.tsv'
agree 'tsvset --no-header "us=floor(dur_ns/1us)" rows.tsv | cut -f 5 | cksum' \
	'mawk -F "$TAB" "NR > 1 { print int(\$4 / 1000) }" rows.tsv | cksum'
race 'tsvset ms=dur_ns/1ms rows.tsv' mawk "$in_ms" 0.2 32
agree 'tsvclip --every 100ms rows.tsv | tsvtop -A dur_ns:sum --no-header | cut -f 2' \
	'mawk -F "$TAB" "{ n += \$4 } END { printf \"%.0f\n\", n }" rows.tsv'
race 'tsvclip --every 100ms rows.tsv' cut 'cut -f3 rows.tsv' 1.0 32
race 'tsvclip -w windows.tsv --on tid rows.tsv' cut 'cut -f3 rows.tsv' 2.0 48

# flame_memory FILE FRAMES: in MiB, 48 bytes a frame, the text of the stacks, and 16 MiB for each thread.
flame_memory() {
	echo $(((48 * $2 + $(cut -f 1 "$1" | wc -c)) / 1048576 + 16 * $(nproc)))
}

runs=3
for input in 'stacks.tsv 10000008 0.25' 'frames.tsv 2100000 0.5'; do
	# shellcheck disable=SC2086 # three words
	set -- $input
	file=$1
	memory=$(flame_memory "$file" "$2")
	fold="mawk -F \"\$TAB\" 'NR > 1 { s[\$1] += \$2 } END { for (k in s) print k, s[k] }' $file"
	agree "tsvflame --folded $file | sort | cksum" "$fold | sort | cksum"
	race "tsvflame $file" mawk "$fold" "$3" "$memory"
	for option in --folded --mask; do
		race "tsvflame $option $file" mawk "$fold" 0.5 "$memory"
	done
done

# Each kind of chart, of rows in order and not, and from a pipe. The peer reads them the same way.
for kind in timeline 'steps -k dur_ns' points histogram; do
	for file in rows.tsv shuffled.tsv; do
		agree "tsvplot --kind $kind $file | wc -c | awk '{ print (\$1 > 1000 && \$1 < 3000000) }'" 'echo 1'
		race "tsvplot --kind $kind $file" mawk "$count_fields $file" 1.0 256
	done
	race "sh -c 'cat shuffled.tsv | tsvplot --kind $kind'" mawk \
		"sh -c \"cat shuffled.tsv | $count_fields\"" 1.0 256
done

runs=1
agree 'tsvconv --to csv --raw rows.tsv | tsvconv --from csv | cksum' 'cksum <rows.tsv'
race 'tsvconv --to csv rows.tsv' miller 'mlr --itsv --ocsv cat rows.tsv' 0.1 32
runs=
head -n 1000001 rows.tsv >million.tsv
race 'tsvconv --to xlsx million.tsv' gzip 'gzip -c million.tsv' 1.2 32

runs=3
memory=$(($(wc -c <rows.tsv) * 16 / 10485760))
gnu='sort -s -t "$TAB"'
agree 'tsvsort -k dur_ns:r rows.tsv | sed 1d | cksum' "sed 1d rows.tsv | $gnu -S25% -k4,4nr | cksum"
agree 'tsvsort -S 28M -k name:s,dur_ns rows.tsv | sed 1d | cksum' "sed 1d rows.tsv | $gnu -S25% -k3,3 -k4,4n | cksum"
agree 'tsvsort -k dur_ns:r --no-header rows.tsv | cut -f 4 | cksum' 'duckdb -c "$DUCK_SORT" && cut -f 4 sorted.tsv | cksum'
race 'tsvsort -k dur_ns:r rows.tsv' sort "$gnu -S25% -k4,4nr rows.tsv" 0.3 "$memory"
race 'tsvsort -k name,dur_ns rows.tsv' sort "$gnu -S25% -k3,3 -k4,4n rows.tsv" 0.2 "$memory"
race 'tsvsort -S 28M -k dur_ns rows.tsv' sort "$gnu -S28M -k4,4n rows.tsv" 0.5 44
race 'tsvsort -k dur_ns:r -o sorted.tsv rows.tsv' duckdb 'duckdb -c "$DUCK_SORT"' 0.33 "$memory"

agree 'tracetype small-files | grep -c "2tsv$TAB"' 'echo 8000'
race 'tracetype small-files' 'two seconds' 'sleep 2' 1.0 32

plan="make -n -f '$root/common/share/tracetsv.mk' OUT=tables"
race "$plan IN=archive10000" 'a fifth of the inputs' "$plan IN=archive2000" 7
exit "$status"
