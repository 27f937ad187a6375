# Plans the work of tracetsv.mk from the list that tracetsv-batch.sh makes of IN, sorted by path.
# With MODE stale or all it prints jobs. With a kind as MODE it prints the record of that kind's
# ranking: a line for each table, with its name first.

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
}
