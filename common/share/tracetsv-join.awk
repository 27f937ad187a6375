# Reads the record of a ranking of tracetsv.mk, and prints its tables as one, with every column
# that any of them has: an archive adds source, and profiles differ in their events.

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
}
