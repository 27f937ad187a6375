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
	for program in "${0%/*}/../../bin/$1" "${0%/*}/../../build/bin/$1"; do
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

# survey MODE
survey() {
	stamp=
	[ -z "$MAP" ] || stamp=$(LC_ALL=C stat -L -c %s,%.9Y -- "$MAP") || die 'MAP must name a kernel map'
	list_files | LC_ALL=C sort -t ' ' -k 4 |
		MODE=$1 MAP_STAMP=$stamp LC_ALL=C awk -f "${0%/*}/tracetsv-plan.awk"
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
	{ echo "$members" | LC_ALL=C awk -f "${0%/*}/tracetsv-join.awk" || rm -f -- "$record"; } |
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
