# Random kernel calls on three CPUs, by threads that move between them and by the idle task.
# Writes them in one spelling, and to the file "expected" each call's tid, depth, dur_ns, self_ns
# and stack.
#	-v seed=N -v steps=N
#	-v form=WORDS: drawn, raw, plain or atrace, or else the kernel's columns and options

function has(word) {
	return index(" " form " ", " " word " ")
}

function pick(n) {
	return int(rand() * n)
}

function task(tid) {
	return (tid ? "w-" tid " [2]" : "<idle>") "-" tid
}

function duration(ns, mark) {
	mark = ns > 1000000 ? "#" : ns > 100000 ? "!" : ns > 10000 ? "+" : " "
	return sprintf("%s %-11s |  ", mark, ns == "" ? "" : sprintf("%d.%03d us", ns / 1000, ns % 1000))
}

function columns(cpu, text) {
	if (has("abstime"))
		text = sprintf("%5d.%06d |  ", 7 + now / 1e9, now % 1e9 / 1000)
	if (has("reltime"))
		text = text sprintf("%9d us |  ", now / 1000)
	text = text " " cpu ") "
	if (has("proc"))
		text = text sprintf("%13s  | ", task(on[cpu]))
	return text (has("flags") ? " dNh1. | " : has("old-flags") ? "d..1" : "")
}

function event(cpu, name, payload) {
	printf "%s%16s [%03d] %d.%09d: %s%s: %s\n", has("instance") ? "probe:  " : "", task(on[cpu]), cpu,
	    7 + now / 1e9, now % 1e9, has("ts-diff") ? "(+12) " : "", name, payload
}

function draw(cpu, name, depth, ns, text) {
	text = duration(ns) substr(BLANKS, 1, 2 * depth) text
	if (has("drawn"))
		event(cpu, name, text)
	else
		print columns(cpu) text
}

function head(name) {
	return name (has("args") ? "(a=0x1, b=(2))" : "()")
}

function enter(cpu, name, depth) {
	if (has("atrace"))
		event(cpu, "graph_ent", "func=" name)
	else if (has("raw"))
		event(cpu, "funcgraph_entry", "func=" name " depth=" depth)
	else if (has("plain"))
		event(cpu, "funcgraph_entry", "--> " name " (" depth ")")
	else
		draw(cpu, "funcgraph_entry", depth, "", head(name) " {" (has("args") ? " /* <-f+0x1/0x9 */" : ""))
}

function leave(cpu, name, depth, since) {
	if (has("atrace"))
		event(cpu, "graph_ret", "func=" name)
	else if (has("raw"))
		event(cpu, "funcgraph_exit", sprintf("func=%s calltime=0x%x rettime=0x%x overrun=0x0 depth=%d", name, since, now, depth))
	else if (has("plain"))
		event(cpu, "funcgraph_exit", sprintf("<-- %s (%d) (start: %x  end: %x) over: 0", name, depth, since, now))
	else
		draw(cpu, "funcgraph_exit", depth, now - since, "}" (has("tail") ? " /* " name " = 0x0 */" : ""))
	if (has("overrun"))
		print " (Overruns: 0)"
}

function owner(cpu) {
	return on[cpu] ? on[cpu] : "idle" cpu
}

# The kernel's depth starts above 0, as when a trace begins inside a call.
function call(cpu, leaf, who, d) {
	who = owner(cpu)
	d = ++depths[who]
	names[who, d] = "f" pick(9) (pick(4) ? "" : ".isra.0")
	stacks[who, d] = (d > 1 ? stacks[who, d - 1] ";" : "") names[who, d]
	began[who, d] = now
	inner[who, d] = 0
	if (!leaf || !FOLDS)
		enter(cpu, names[who, d], d + on[cpu] % 3)
	if (leaf) {
		now += pick(900)
		if (FOLDS)
			draw(cpu, "funcgraph_entry", d + on[cpu] % 3, now - began[who, d], head(names[who, d]) ";")
		finish(cpu, FOLDS)
	}
}

function finish(cpu, written, who, d, ns) {
	who = owner(cpu)
	d = depths[who]--
	ns = now - began[who, d]
	inner[who, d - 1] += ns
	if (!written)
		leave(cpu, names[who, d], d + on[cpu] % 3, began[who, d])
	printf "%s\t%d\t%d\t%d\t%s\n", KERNEL && !has("proc") && !switched[cpu] ? "" : on[cpu],
	    d - 1, ns, ns - inner[who, d], stacks[who, d] >"expected"
}

function switch_to(cpu, tid) {
	if (tid == on[cpu] || (tid && (tid == on[0] || tid == on[1] || tid == on[2])))
		return
	if (KERNEL)
		printf " %s\n %d) %14s => %-14s\n %s\n\n", RULE, cpu, task(on[cpu]), task(tid), RULE
	switched[cpu] = 1
	on[cpu] = tid
}

BEGIN {
	BLANKS = sprintf("%80s", "")
	RULE = "------------------------------------------"
	KERNEL = !has("drawn") && !has("raw") && !has("plain") && !has("atrace")
	FOLDS = KERNEL || has("drawn")
	srand(seed)
	on[0] = 1
	on[1] = on[2] = 0
	for (step = 0; step < steps; step++) {
		now += pick(2000)
		cpu = pick(3)
		what = pick(20)
		if (what == 0)
			switch_to(cpu, pick(6))
		else if (what == 1 && KERNEL)
			print columns(cpu) duration("") "/* quote: a-9 [002] 1.5: f() { */"
		else if (what < 11 && depths[owner(cpu)])
			finish(cpu)
		else
			call(cpu, what > 17 || depths[owner(cpu)] > 20)
	}
}
