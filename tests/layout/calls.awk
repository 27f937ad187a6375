# From nm -APg of the objects, prints "user definer" for each module that uses a symbol of another.
# A filter's own symbols hide those of common/, and other filters' are unseen.

{
	module = $1
	sub(/\.o:$/, "", module)
	split(module, path, "/")
	scope = path[1] == "filters" ? path[2] : ""
}

$3 == "U" { uses[module, scope, $2] }
$3 != "U" { definer[scope, $2] = module }

END {
	for (use in uses) {
		split(use, part, SUBSEP)
		if ((part[2], part[3]) in definer)
			print part[1], definer[part[2], part[3]]
		else if (("", part[3]) in definer)
			print part[1], definer["", part[3]]
	}
}
