# usage: awk -v frames=N [-v slower=1] [-v seed=N] -f scroll.awk
# Writes the systrace page of an imaginary app that scrolls. Of every eight frames, one waits for
# the disk and one for a CPU.

function pass(us) {
	seed = seed * 16807 % 2147483647
	now += int(us * (0.8 + 0.4 * seed / 2147483647))
}

function event(tid, text) {
	printf "%16s-%-5d (%5s) [%03d] %s %d.%06d: %s\n", tid ? name[tid] : "<idle>", tid,
	    tid ? pid[tid] : "-----", cpu[tid], text ~ /^sched/ ? "d..2" : "...1", now / 1e6,
	    now % 1e6, text
}

function begin(tid, slice, us) {
	event(tid, "tracing_mark_write: B|" pid[tid] "|" slice)
	pass(us)
}

function end(tid) {
	event(tid, "tracing_mark_write: E|" pid[tid])
	pass(10)
}

function work(tid, slice, us) {
	begin(tid, slice, us)
	end(tid)
}

function swap(from, state, to) {
	cpu[0] = cpu[from ? from : to]
	name[0] = "swapper/" cpu[0]
	event(from, "sched_switch: prev_comm=" name[from] " prev_pid=" from " prev_prio=120" \
	    " prev_state=" state " ==> next_comm=" name[to] " next_pid=" to " next_prio=120")
	pass(15)
}

function wake(tid) {
	cpu[0] = cpu[tid]
	event(0, sprintf("sched_wakeup: comm=%s pid=%d prio=120 target_cpu=%03d", name[tid], tid,
	    cpu[tid]))
	pass(60)
	swap(0, "R", tid)
}

function thread(tid, process, comm, core) {
	pid[tid] = process
	name[tid] = comm
	cpu[tid] = core
	printf "shell %5d %5d %s\n", process, tid, comm
}

function load_picture(frame) {
	event(UI, "tracing_mark_write: S|" UI "|load picture|" frame)
	begin(UI, "decodeBitmap", 2500)
	swap(UI, "D", 0)
	pass(17000)
	event(0, "sched_blocked_reason: pid=" UI " iowait=1 caller=wait_on_page_bit+0x12c/0x2a0")
	wake(UI)
	pass(2500)
	end(UI)
	event(UI, "tracing_mark_write: F|" UI "|load picture|" frame)
}

function draw(frame) {
	wake(UI)
	begin(UI, "Choreographer#doFrame " frame, 100)
	work(UI, "input", 500)
	begin(UI, "traversal", 100)
	begin(UI, "layout", slower ? 3200 : 1800)
	if (frame % 8 == 3)
		load_picture(frame)
	end(UI)
	if (frame % 8 == 6) {
		swap(UI, "R+", SYNC)
		work(SYNC, "compress upload", 13000)
		swap(SYNC, "S", UI)
	}
	work(UI, "draw", 1400)
	end(UI)
	end(UI)
	swap(UI, "S", 0)
	wake(RENDER)
	begin(RENDER, "DrawFrame " frame, 900)
	work(RENDER, "flush commands", 2300)
	end(RENDER)
	event(RENDER, "tracing_mark_write: C|" UI "|heap_kb|" 20000 + frame % 64 * 350)
	swap(RENDER, "S", 0)
	wake(SF)
	work(SF, "composite", 1100)
	swap(SF, "S", 0)
}

BEGIN {
	UI = 4100; RENDER = 4121; SYNC = 2230; SF = 610
	seed = seed ? seed : 42
	opener = "  <script class=\"trace-data\" type=\"application/text\">"
	print "<!DOCTYPE html>\n<html>\n<body>\n<!-- BEGIN TRACE -->\n" opener "\nPROCESS DUMP"
	print "USER    PID PPID   VSZ  RSS WCHAN PC S NAME COMM"
	print "shell   610    1 90000 9000 0      0 S surfaceflinger surfaceflinger"
	print "shell  2200    1 90000 9000 0      0 S org.example.sync app_process64"
	print "shell  4100    1 90000 9000 0      0 S org.example.gallery app_process64"
	print "USER    PID   TID CMD"
	thread(SF, SF, "surfaceflinger", 1)
	thread(SYNC, 2200, "Uploader", 0)
	thread(UI, UI, "example.gallery", 0)
	thread(RENDER, UI, "RenderThread", 1)
	print "  </script>\n" opener "\n# tracer: nop\n#"
	now = 5000 * 1e6
	for (n = 1; n <= frames; n++) {
		now += 16667 - now % 16667
		draw(n)
	}
	print "  </script>\n<!-- END TRACE -->\n</body>\n</html>"
}
