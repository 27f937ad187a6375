# Random trees of slices as Trace Events, one a line. Slices touch and share edges with their parent.
# -v seed=N -v roots=N -v whole=P (the chance that a slice is an X, not a B and an E)
# -v rows=FILE gets name, ts_ns, dur_ns, self_ns, depth and stack of each.

function event(phase, time, more) {
	printf "{\"ph\":\"%s\",\"pid\":%d,\"tid\":%d,\"ts\":%d.%03d%s},\n", phase, thread % 2,
	    thread / 2, time / 1000, time % 1000, more
}

function slice(from, to, depth, stack,    name, is_whole, self, at, start, end) {
	name = "n" ++count
	stack = stack name
	is_whole = rand() < whole
	if (!is_whole)
		event("B", from, ",\"name\":\"" name "\"")
	self = to - from
	for (at = from; depth < 6 && at < to && rand() < 0.7; at = end) {
		start = rand() < 0.4 ? at : at + int(rand() * (to - at))
		end = rand() < 0.2 ? to : start + 1 + int(rand() * (to - start))
		if (end - start < to - from) {
			slice(start, end, depth + 1, stack ";")
			self -= end - start
		}
	}
	if (is_whole)
		event("X", from, sprintf(",\"dur\":%de-3,\"name\":\"%s\"", to - from, name))
	else
		event("E", to, "")
	printf "%s\t%d\t%d\t%d\t%d\t%s\n", name, from, to - from, self, depth, stack >rows
}

BEGIN {
	srand(seed)
	for (root = 0; root < roots; root++) {
		thread = int(rand() * 4)
		begin = reached[thread] + (rand() < 0.5 ? 0 : int(rand() * 50))
		reached[thread] = begin + 1 + int(rand() * 5000)
		slice(begin, reached[thread], 0, "")
	}
}
