#!/bin/sh
# The work behind tracetsv.mk, whose variables come in the environment.
#
#	plan stale|all     prints the jobs, each as one word with colons between its parts, then "end"
#	convert KIND TARGET RECORD TABLE INPUT MAP [FLAG...]
#	rank KIND TARGET [FLAG...]
#	refuse KIND TARGET MESSAGE
#	clean
#
# In a job, +ooo stands for the byte of that octal value, so that no name is code to make or a
# shell, and a lone + for nothing. OUT/.tracetsv/NAME.rec records what OUT/NAME.tsv was made from:
# the input, its size and time, the map and the flags. A table is stale if that has changed.
set -u

say() {
	printf 'tracetsv.mk: %s\n' "$*" >&2
}

die() {
	say "$@"
	exit 2
}

# tidy PATH: sets tidied to the path as an operand: no slash at the end, and no option.
tidy() {
	tidied=$1
	while [ "$tidied" != / ] && [ "$tidied" != "${tidied%/}" ]; do
		tidied=${tidied%/}
	done
	case $tidied in [-\(\)!,]*) tidied=./$tidied ;; esac
}

# decode WORD: sets decoded. No name holds a line break, which $(...) could drop.
decode() {
	case $1 in
	+) decoded= ;;
	*+*) decoded=$(printf %b "$(printf '%s\n' "$1" | sed 's/+/\\0/g')") ;;
	*) decoded=$1 ;;
	esac
}

# locate PROGRAM: sets program.
locate() {
	for program in "${0%/*}/../../bin/$1" "${0%/*}/../build/bin/$1"; do
		[ ! -x "$program" ] || return 0
	done
	program=$(command -v "$1") || die "cannot find $1; install it or add its folder to PATH"
}

# Prints "TYPE SIZE TIME PATH" for all that is under IN, then "end", or "cut" after an error.
# A link to a file counts as that file. A line break in a name becomes \001.
list_files() {
	set -- -name .tracetsv
	[ ! -d "$OUT" ] || set -- "$@" -o -samefile "$OUT/."
	{
		LC_ALL=C find -H "$IN" -mindepth 1 \( "$@" \) -prune -o \
			-type l -xtype f -exec stat -L --printf 'f %s %.9Y %n\0' -- {} + -o \
			-type l -printf 'l%Y 0 0 %p\0' -o -printf '%y %s %T@ %p\0' &&
			printf 'end\0' || printf 'cut\0'
	} | tr '\n\0' '\001\n'
}

# The planner reads that list, sorted by path. With MODE stale or all it prints jobs; with a kind
# as MODE it prints the record of that kind's ranking: a line for each table, with its name first.
# shellcheck disable=SC2016 # an awk program
planner='
function shown(text) {
	gsub(/[^ -~]/, "?", text)
	return text
}

function warn(text) {
	if (planning)
		print "tracetsv.mk: " shown(text) | "cat >&2"
}

function encode(text,    word) {
	if (text == "")
		return "+"
	for (word = ""; match(text, /[^A-Za-z0-9._\/-]/); text = substr(text, RSTART + 1))
		word = word substr(text, 1, RSTART - 1) escape[substr(text, RSTART, 1)]
	return word text
}

function regex_of(patterns,    glob, count, i, regex) {
	gsub(/[.+(){}|^$\\]/, "\\\\&", patterns)
	gsub(/\[!/, "[^", patterns)
	gsub(/\?/, ".", patterns)
	gsub(/\*/, ".*", patterns)
	count = split(patterns, glob, " ")
	for (i = 1; i <= count; i++)
		regex = regex (i > 1 ? "|" : "") glob[i]
	return "^(" (count ? regex : "/") ")([.](tar|tgz|tbz2?|txz|tzst|zip))?([.](gz|bz2|xz|zst))?$"
}

function base_of(path) {
	sub(/.*\//, "", path)
	return path
}

function folder_of(path) {
	sub(/[^\/]*$/, "", path)
	return path
}

function kind_of(name,    i) {
	for (i = 1; i <= kind_count; i++)
		if (name ~ regex[kinds[i]])
			return kinds[i]
	return ""
}

# The outermost OProfile folder round a path, with a slash at its end, or "none".
function session_of(path,    folder, at) {
	for (folder = ""; !(folder in is_session); path = substr(path, at + 1)) {
		if (!(at = index(path, "/")))
			return "none"
		folder = folder substr(path, 1, at)
	}
	return folder
}

# Folds text into a number, so that the files of a session need not all be recorded.
function digest(sum, text,    i) {
	for (i = 1; i <= length(text); i++)
		sum = (sum * 257 + code[substr(text, i, 1)]) % 17592186044399
	return sum
}

function exists(file,    line, status) {
	status = (getline line <file)
	close(file)
	return status >= 0
}

function record_file(name) {
	return OUT "/.tracetsv/" name ".rec"
}

# Is the table there, and is its record the lines 1 to count?
function is_fresh(name, lines, count,    file, line, n, same) {
	file = record_file(name)
	for (same = mode != "all"; same && (getline line <file) > 0; )
		same = ++n <= count && line == lines[n]
	close(file)
	return same && n == count && exists(OUT "/" name ".tsv")
}

function job(action, kind, target, operands) {
	busy[kind] = 1
	if (planning)
		print action ":" kind ":" target operands
}

function refuse(kind, path, why) {
	job("refuse", kind, "tracetsv-refusal-" ++refusals, ":" encode(shown(path ": " why)))
}

function plan_table(kind, name, table, input, stamp, map,    record, lines) {
	if (name in maker)
		return refuse(kind, input, name ".tsv is already the table of " maker[name] "; rename it")
	maker[name] = input
	record = kind "," encode(table) "," encode(input) "," stamp "," flags[kind]
	if (table == "")
		members[kind, ++member_count[kind]] = encode(name) " " record
	lines[1] = record
	if (planning && !is_fresh(name, lines, 1))
		job("convert", kind, encode(OUT "/" name ".tsv"),
		    ":" record ":" encode(table) ":" encode(input) ":" encode(map))
}

function plan_input(kind, name, input, stamp,    folder, map, tables, count, i) {
	folder = folder_of(name)
	if (kind == "PROFILE") {
		map = folder in map_in ? IN "/" map_in[folder] : ENVIRON["MAP"]
		if (map == "")
			return refuse(kind, input, "no System.map or kallsyms lies beside it; set MAP")
		if (map_count[folder] > 1)
			warn(input ": several maps lie beside it; taking " base_of(map))
		stamp = stamp "," encode(map) "," \
			(folder in map_in ? stamp_of[map_in[folder]] : ENVIRON["MAP_STAMP"])
	}
	if (index(input map, "\001"))
		return refuse(kind, input, "a name holds a line break or ^A; rename it")
	plan_table(kind, name, "", input, stamp, map)
	count = split(ENVIRON[kind "_TABLES"], tables, " ")
	for (i = 1; i <= count; i++)
		plan_table(kind, name "." tables[i], tables[i], input, stamp, map)
}

function plan_file(path,    kind, session) {
	kind = kind_of(base_of(path))
	session = session_of(path)
	if (session != "none" && (kind == "" || kind == "OPROFILE"))
		contents[session] = digest(contents[session], path stamp_of[path])
	else if (type_of[path] == "ld")
		warn(IN "/" path ": skipped: a link to a folder")
	else if (kind != "" && type_of[path] != "f")
		refuse(kind, IN "/" path, "is not a regular file, or is a link that leads nowhere")
	else if (kind != "")
		plan_input(kind, path, IN "/" path, stamp_of[path])
	else if (base_of(path) !~ MAPS && unmatched++ == 0)
		first_unmatched = path
}

# oparchive leaves a session without samples beside the one that it fills.
function plan_session(folder,    name, input) {
	if (session_of(folder) != folder)
		return
	name = substr(folder, 1, length(folder) - 1)
	input = name == "" ? IN : IN "/" name
	if (folder in contents)
		plan_input("OPROFILE", name == "" ? "oprofile_data" : name, input,
		           sprintf("%.0f", contents[folder]))
	else
		warn(input ": skipped: an OProfile session with no files")
}

# A ranking that is no longer wanted gets a job too, which removes it.
function plan_ranking(kind,    name, lines, count, i, wanted) {
	name = tolower(kind) "-top"
	lines[count = 1] = ". " encode(ENVIRON[kind "_TOP"])
	for (i = 1; i <= member_count[kind]; i++)
		lines[++count] = members[kind, i]
	for (i = 1; mode == kind && i <= count; i++)
		print lines[i]
	wanted = ENVIRON[kind "_TOP"] != "" && count > 1
	if (wanted ? kind in busy || !is_fresh(name, lines, count) : exists(record_file(name)))
		job("rank", kind, encode(OUT "/" name ".tsv"))
}

function note_folder(path) {
	if (base_of(path) ~ regex["OPROFILE"])
		path = path "/"
	else if (!sub(/(^|\/)samples\/current$/, "", path))
		return
	else if (path != "")
		path = path "/"
	if (!(path in is_session) && ENVIRON["OPROFILE"] != "")
		is_session[sessions[++session_count] = path] = 1
}

function note_file(path,    folder) {
	files[++file_count] = path
	type_of[path] = $1
	stamp_of[path] = $2 "," $3
	folder = folder_of(path)
	if ($1 == "f" && base_of(path) ~ MAPS && map_count[folder]++ == 0)
		map_in[folder] = path
}

BEGIN {
	IN = ENVIRON["IN"]
	OUT = ENVIRON["OUT"]
	MAPS = "^(System[.]map|kallsyms)"
	mode = ENVIRON["MODE"]
	planning = mode == "stale" || mode == "all"
	for (i = 1; i < 256; i++) {
		code[sprintf("%c", i)] = i
		escape[sprintf("%c", i)] = sprintf("+%03o", i)
	}
	kind_count = split("SYSTRACE CALLTREE PROFILE OPROFILE", kinds, " ")
	for (i = 1; i <= kind_count; i++) {
		regex[kinds[i]] = regex_of(ENVIRON[kinds[i]])
		flags[kinds[i]] = encode(ENVIRON[kinds[i] "_FLAGS"])
		maker[tolower(kinds[i]) "-top"] = "all inputs together"
	}
}

NF == 1 {
	listing = $1
	next
}

{
	path = substr($0, length($1 $2 $3 IN) + (IN == "/" ? 4 : 5))
	if ($1 == "d")
		note_folder(path)
	else
		note_file(path)
}

END {
	if (listing == "")
		exit 2
	for (i = 1; i <= file_count; i++)
		plan_file(files[i])
	for (i = 1; i <= session_count; i++)
		plan_session(sessions[i])
	for (i = 1; i <= kind_count; i++) {
		if (listing == "cut")
			refuse(kinds[i], IN, "cannot be read in full, so " kinds[i] " inputs may be missing")
		plan_ranking(kinds[i])
		inputs += member_count[kinds[i]]
	}
	if (unmatched)
		warn(unmatched (unmatched == 1 ? " file matches no pattern: " : \
		     " files match no pattern, such as ") IN "/" first_unmatched)
	else if (!inputs && !refusals)
		warn(IN ": holds no input")
	if (planning)
		print "end"
}'

# survey MODE
survey() {
	stamp=
	[ -z "$MAP" ] || stamp=$(LC_ALL=C stat -L -c %s,%.9Y -- "$MAP") || die 'MAP must name a kernel map'
	list_files | LC_ALL=C sort -t ' ' -k 4 |
		MODE=$1 MAP_STAMP=$stamp LC_ALL=C awk "$planner"
}

plan() {
	[ -d "$IN" ] || die "IN=$IN is not a folder; give IN=DIR OUT=DIR"
	if [ -d "$OUT" ]; then
		case $(realpath -- "$IN")/ in
		"$(realpath -- "$OUT")"/*) die 'IN lies within OUT, where no input is sought; choose another OUT' ;;
		esac
	fi
	survey "$1"
}

# aim TARGET: sets target and record.
aim() {
	decode "$1"
	target=$decoded
	record=${target#"$OUT"/}
	record=$OUT/.tracetsv/${record%.tsv}.rec
}

# A table has a record, at least an empty one, for as long as it may exist.
begin() {
	mkdir -p -- "${target%/*}" "${record%/*}" && : >"$record" && rm -f -- "$target" || exit 2
}

abandon() {
	rm -f -- "$target" "$record"
	exit 2
}

# A ranking goes as soon as it no longer speaks for all inputs. Its record stays, emptied.
withdraw_ranking() {
	ranking=$(echo "$1" | tr '[:upper:]' '[:lower:]')-top
	if [ -s "$OUT/.tracetsv/$ranking.rec" ]; then
		rm -f -- "$OUT/$ranking.tsv"
		: >"$OUT/.tracetsv/$ranking.rec"
	fi
}

# holds_several COMMAND...: does the conversion have rows from more than one input?
holds_several() {
	case $input in
	*.tar | *.tar.* | *.tgz | *.tbz | *.tbz2 | *.txz | *.tzst | *.zip | *.zip.*)
		[ -n "$("$@" -H --no-header -- "$input" 2>/dev/null | cut -f 1 | uniq | sed -n '2{p;q;}')" ]
		;;
	*) false ;;
	esac
}

convert() {
	kind=$1 made_from=$3
	aim "$2"
	decode "$4" && table=$decoded
	decode "$5" && input=$decoded
	decode "$6" && map=$decoded
	shift 6
	case $kind in
	SYSTRACE) locate systrace2tsv ;;
	CALLTREE) locate calltree2tsv ;;
	PROFILE) locate profile2tsv ;;
	OPROFILE) locate opdhdr2tsv ;;
	esac
	[ -n "$table" ] || withdraw_ranking "$kind"
	begin
	set -- "$program" ${map:+-m "$map"} "$@" ${table:+-t "$table"}
	# The many files of an OProfile session are one input, and the column path tells them apart.
	if [ "$kind" != OPROFILE ] && holds_several "$@"; then
		set -- "$@" -H
	fi
	"$@" -o "$target" -- "$input" || abandon
	echo "$made_from" >"$record"
}

# The joiner reads the record of a ranking and prints its tables as one, with every column that
# any of them has: an archive adds source, and profiles differ in their events.
# shellcheck disable=SC2016 # an awk program
joiner='
function decode(word,    text, at, byte) {
	for (text = ""; (at = index(word, "+")); word = substr(word, at + 4)) {
		byte = substr(word, at + 1, 1) * 64 + substr(word, at + 2, 1) * 8 + substr(word, at + 3, 1)
		text = text substr(word, 1, at - 1) sprintf("%c", byte)
	}
	return text word
}

function read_header(file,    line) {
	if ((getline line <file) < 0) {
		print "tracetsv.mk: an input came or a table went during the run; run it again" | "cat >&2"
		exit 2
	}
	sub(/^\357\273\277/, "", line)
	return line
}

function learn_columns(file,    line, names, count, i, weight) {
	line = read_header(file)
	close(file)
	count = split(line, names, "\t")
	for (i = 1; i <= count; i++) {
		if (!(names[i] in place)) {
			place[names[i]] = ++width
			header = header (width > 1 ? "\t" : "") names[i]
		}
		if (weight == "" && names[i] ~ /^self_/)
			weight = names[i]
	}
	if (first_weight == "")
		first_weight = weight
	else if (!index("\t" line "\t", "\t" first_weight "\t"))
		lacking++
}

function copy_rows(file,    line, names, count, from, cells, row, i) {
	if ((line = read_header(file)) == header)
		while ((getline line <file) > 0)
			print line
	count = split(line, names, "\t")
	for (i = 1; i <= count; i++)
		from[place[names[i]]] = i
	while ((getline line <file) > 0) {
		split(line, cells, "\t")
		row = cells[from[1]]
		for (i = 2; i <= width; i++)
			row = row "\t" cells[from[i]]
		print row
	}
	close(file)
}

NR > 1 { tables[NR - 1] = ENVIRON["OUT"] "/" decode($1) ".tsv" }

END {
	for (t = 1; t < NR; t++)
		learn_columns(tables[t])
	if (lacking)
		printf "tracetsv.mk: %d of %d tables lack the first weight, and add nothing to it in " \
		       "the ranking; see KIND_TOP in tracetsv.mk(7)\n", lacking, NR - 1 | "cat >&2"
	print header
	for (t = 1; t < NR; t++)
		copy_rows(tables[t])
}'

rank() {
	kind=$1
	aim "$2"
	shift 2
	locate tsvtop
	begin
	members=$(survey "$kind") || abandon
	if [ $# -eq 0 ] || [ "$(echo "$members" | wc -l)" -eq 1 ]; then
		rm -f -- "$record"
		return
	fi
	# A pipeline hides the status of its left side, so a failure there takes the record away.
	{ echo "$members" | LC_ALL=C awk "$joiner" || rm -f -- "$record"; } |
		"$program" -n 0 "$@" -o "$target" || abandon
	[ -e "$record" ] || abandon
	echo "$members" >"$record"
}

refuse() {
	withdraw_ranking "$1"
	decode "$3"
	die "$decoded"
}

# The records name the tables that are ours. A folder goes if that leaves it empty.
clean() {
	[ -d "$OUT/.tracetsv" ] || return 0
	CDPATH='' cd -- "$OUT/.tracetsv" || exit 2
	# shellcheck disable=SC2016 # for the inner shell
	find . -type f -name '*.rec' -exec sh -c 'for record; do
		printf "%s\\0" "${record%.rec}.tsv"; done' sh {} + | (cd .. && xargs -0 rm -f --) || exit 2
	find . -mindepth 1 -depth -type d -print0 | (cd .. && xargs -0 rmdir -- 2>/dev/null)
	cd .. && rm -rf .tracetsv
}

[ -n "$OUT" ] || die 'OUT is not set; give IN=DIR OUT=DIR'
tidy "$IN" && IN=$tidied
tidy "$OUT" && OUT=$tidied
case $1 in
plan | convert | rank | refuse | clean) "$@" ;;
*) die "no action $1; this script is run by tracetsv.mk" ;;
esac
