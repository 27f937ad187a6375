# shellcheck shell=sh
# calltree2tsv: the text of source lines.

# profile FILE: costs on its lines 0, 1, 3 and 9.
profile() {
	printf 'events: A\nfl=%s\nfn=f\n0 1\n1 1\n3 1\n9 1\n' "$1" >in
}

texts() {
	exits 0 calltree2tsv --no-header -t lines -f line,text "$@" in
	cat out
}

check 'a line has its text, without a byte order mark or a line end'
run() {
	printf '\357\273\277one\r\ntwo\r\n\tthree' >a.c
	profile a.c
	texts | is '0|' '1|one' '3|\tthree' '9|'
	silent
}

check 'under the directories, the longest end of the name that is there wins'
run() {
	mkdir -p near far/lib
	echo near >near/a.c
	echo far >far/lib/a.c
	profile /no/such/lib/a.c
	texts --source-dir near | is '0|' '1|near' '3|' '9|'
	texts --source-dir near --source-dir far | is '0|' '1|far' '3|' '9|'
	texts | is '0|' '1|' '3|' '9|'
	says 'no source file' --source-dir
}

check 'only regular files are read'
run() {
	mkfifo pipe
	mkdir directory
	for name in pipe directory -; do
		profile "$name"
		echo input | texts | is '0|' '1|' '3|' '9|'
	done
}

check 'a source that is newer than the profile gets a warning'
run() {
	echo one >a.c
	profile a.c
	touch -t 200101010000 in
	texts | is '0|' '1|one' '3|' '9|'
	says a.c 'newer than the profile'
}

check '--source-dir without the column gets a warning'
run() {
	profile a.c
	exits 0 calltree2tsv --source-dir . in
	says '-t lines -f +text'
}
