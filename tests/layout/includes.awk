# Reports each #include that its folder may not have. The operands are all the project's sources.

BEGIN {
	# A folder of common/ may include those of a lower level.
	count = split("base 1 number 2 input 3 output 3 tsv 4 cli 5 summary 6", words)
	for (i = 1; i < count; i += 2)
		level[words[i]] = words[i + 1]
	for (i = 1; i < ARGC; i++) {
		exists[ARGV[i]]
		if (split(ARGV[i], path, "/") && path[1] == "common" && !(path[2] in level))
			complain(ARGV[i], "lies in none of the folders of common/")
	}
}

function complain(place, text) {
	print place ": " text
	failed = 1
}

function without_dots(name) {
	while (sub(/\/\.\//, "/", name) || sub(/[^\/.][^\/]*\/\.\.\//, "", name))
		;
	return name
}

# The file that the compiler finds for that name, or "" if it is none of ours.
function resolve(name, quoted,    here, path, roots, count, i) {
	here = FILENAME
	sub(/\/[^\/]*$/, "", here)
	split(FILENAME, path, "/")
	count = split((quoted ? here : "") " " (path[1] == "filters" ? "filters/" path[2] : "") \
	    " common filters", roots)
	for (i = 1; i <= count; i++)
		if (without_dots(roots[i] "/" name) in exists)
			return without_dots(roots[i] "/" name)
	return ""
}

# Any folder of systrace2tsv but these is a reader.
function is_reader(folder) {
	return folder !~ /^(|container|model|tables)$/
}

function systrace_allows(from, to, header) {
	if (from == "" || from == to || to == "model")
		return 1
	if (from == "container")
		return is_reader(to)
	return is_reader(from) && header ~ /\/ftrace\/(payload|marker)\.h$/
}

# Why this file may not include that one, or "".
function objection(header,    from, to, from_folder, to_folder) {
	from_folder = split(FILENAME, from, "/") > 3 ? from[3] : ""
	to_folder = split(header, to, "/") > 3 ? to[3] : ""
	if (from[1] == "common" && to[1] != "common")
		return "common/ knows no filter"
	if (from[1] == "common" && from[2] != to[2] && from[2] in level && to[2] in level)
		return level[to[2]] < level[from[2]] ? "" : from[2] "/ does not stand on " to[2] "/"
	if (to[1] == "common")
		return ""
	if (from[2] != to[2])
		return "what two filters share belongs in common/"
	if (from[2] == "systrace2tsv" && !systrace_allows(from_folder, to_folder, header))
		return from_folder "/ does not stand on " (to_folder == "" ? "the top folder" : to_folder "/")
	return ""
}

/^[ \t]*#[ \t]*include[ \t]*["<]/ {
	split($0, pieces, /["<>]/)
	header = resolve(pieces[2], $0 ~ /include[ \t]*"/)
	if (header != "" && (why = objection(header)) != "")
		complain(FILENAME ":" FNR, "may not include " header ": " why)
}

END { exit failed }
