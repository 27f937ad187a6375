/*
 * The output of ps that systrace adds to a trace:
 *
 *	USER     PID  PPID     VSZ    RSS WCHAN  PC S NAME                  COMM
 *	u0_a1    500     1  900000  40000 0       0 S org.example.notebook  app_process64
 *	USER     PID   TID CMD
 *	u0_a1    500   512 Disk Writer 2
 */
#include "container/process_dump.h"

#include "base/integer.h"

/* WCHAN is blank on some devices, so go by the state letter rather than count the fields. */
static struct span
process_name(struct span rest)
{
	struct span word;
	size_t bracket;

	do
		word = span_word(&rest);
	while (word.n && !(word.n == 1 && is_letter(word.p[0])));
	rest = span_trim_left(rest);
	bracket = span_index(rest, ']');
	if (span_starts(rest, SPAN("[")) && bracket != NOT_FOUND)
		return span_head(rest, bracket + 1);
	return span_word(&rest);
}

void
process_dump_line(struct process_dump *dump, struct trace *trace, struct span line)
{
	struct span user = span_word(&line), first = span_word(&line), second = span_word(&line);
	uint64_t pid, tid;

	if (span_is(user, "USER"))
		dump->in_threads = span_is(second, "TID");
	if (!parse_decimal(first, &pid) || !parse_decimal(second, &tid) || pid > INT32_MAX ||
	    tid > INT32_MAX)
		return;
	if (dump->in_threads) {
		struct thread *thread = threads_get(&trace->threads, (int64_t)tid);

		threads_learn_name(&trace->threads, thread, span_trim(line), FROM_DUMP);
		threads_learn_process(&trace->threads, thread, (int64_t)pid, FROM_DUMP);
	} else {
		trace->dump_came_late |= trace->events > 0;
		threads_name_process(&trace->threads, (int64_t)pid, process_name(line));
	}
}
