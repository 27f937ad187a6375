# usage: awk -v seed=N -f random-trace.awk
# Runs threads on CPUs at random for some ticks of a microsecond, and writes the trace. The file
# "truth" gets each closed slice with the ticks that it spent in each state, counted one by one.

function pick(n) {
	seed = seed * 16807 % 2147483647
	return seed % n
}

function event(c, text) {
	printf "t%d-%d (1) [%03d] .... 1.%06d: %s\n", on[c], on[c], c, tick, text
}

function swap(c, to, why) {
	event(c, "sched_switch: prev_comm=t" on[c] " prev_pid=" on[c] " prev_prio=120 prev_state=" \
	    why " ==> next_comm=t" to " next_pid=" to " next_prio=120")
	state[on[c]] = why
	state[to] = "run"
	on[c] = to
}

function mark(c, t, d) {
	d = depth[t]
	if (d < 5 && pick(2)) {
		id[t, depth[t]++] = ++slices
		event(c, "tracing_mark_write: B|1|s" slices)
	} else if (d > 0) {
		d = id[t, --depth[t]]
		event(c, "tracing_mark_write: E")
		printf "s%d\t%d\t%d\t%d\t%d\n", d, ns[d, "run"], ns[d, "R"] + ns[d, "R+"], ns[d, "D"],
		    ns[d, "S"] + ns[d, "I"] >"truth"
	}
}

BEGIN {
	split("R R+ S D I", states)
	for (c = 0; c < 3; c++) {
		on[c] = 0
		swap(c, c + 1, "R")
	}
	for (tick = 1; tick < 3000; tick++) {
		for (t = 1; t <= 7; t++)
			for (d = 0; d < depth[t]; d++)
				ns[id[t, d], state[t]] += 1000
		c = pick(3)
		t = pick(8)
		what = pick(4)
		if (what == 0 && t != on[c] && (t == 0 || state[t] != "run")) {
			swap(c, t, states[1 + pick(5)])
		} else if (what == 1 && t) {
			event(c, "sched_wak" (pick(2) ? "ing" : "eup") ": comm=t" t " pid=" t " prio=120")
			if (state[t] ~ /^[SDI]$/)
				state[t] = "R"
		} else if (on[c]) {
			depth[on[c]] += 0
			mark(c, on[c])
		}
	}
}
