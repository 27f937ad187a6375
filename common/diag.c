/* The one way to standard error. Allocates nothing, so it can report a lack of memory. */
#include "diag.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

#include "escape.h"
#include "progress.h"
#include "utf8.h"

enum {
	MESSAGE_MAX = 4096,
	QUOTE_MAX = 80,
	FIRST_FEW = 3
};

struct diag_settings diag = { .program = "tracetsv" };

static atomic_bool troubled, check_failed;

__attribute__((format(printf, 3, 0))) static void
say(struct place at, const char *label, const char *format, va_list args)
{
	char what[MESSAGE_MAX / 2], line[24] = "", raw[MESSAGE_MAX], safe[4 * MESSAGE_MAX + 1];
	char *end;

	vsnprintf(what, sizeof(what), format, args);
	if (at.name && at.line)
		snprintf(line, sizeof(line), ":%" PRIu64, at.line);
	snprintf(raw, sizeof(raw), "%s: %.1900s%s%s%s%s", diag.program, at.name ? at.name : "",
	         line, at.name ? ": " : "", label, what);
	end = escape_controls(safe, span_of(raw));
	*end++ = '\n';
	progress_clear();
	fwrite(safe, 1, (size_t)(end - safe), stderr);
}

#define SAY(label)                                                                                 \
	do {                                                                                       \
		va_list args;                                                                      \
		va_start(args, format);                                                            \
		say(at, label, format, args);                                                      \
		va_end(args);                                                                      \
	} while (0)

void
diag_note(struct place at, const char *format, ...)
{
	SAY("");
}

void
diag_warn(struct place at, const char *format, ...)
{
	if (!diag.quiet && !diag.muted)
		SAY("warning: ");
}

void
diag_damage(struct place at, const char *format, ...)
{
	if (diag.muted || (diag.lenient && diag.quiet))
		return;
	SAY(diag.lenient ? "warning: " : "");
	if (!diag.lenient)
		troubled = true;
}

void
diag_error(struct place at, const char *format, ...)
{
	if (diag.muted)
		return;
	SAY("");
	troubled = true;
}

void
diag_fatal(struct place at, const char *format, ...)
{
	SAY("");
	troubled = true;
	if (diag.on_fatal)
		diag.on_fatal();
	_exit(EXIT_TROUBLE); /* not exit(): other threads may still be at work */
}

bool
diag_among_first(uint64_t *count)
{
	return ++*count <= FIRST_FEW;
}

void
diag_count_rest(struct place at, uint64_t count, const char *what)
{
	if (count > FIRST_FEW)
		diag_warn(at, "%" PRIu64 " %s in all", count, what);
}

void
diag_check_failed(void)
{
	check_failed = true;
}

enum exit_status
diag_status(void)
{
	return troubled ? EXIT_TROUBLE : check_failed ? EXIT_CHECK_FAILED : EXIT_DONE;
}

struct quoted
diag_quote(struct span text)
{
	struct quoted q = { "\"" };
	struct span shown = utf8_head(text, QUOTE_MAX);
	const char *tail = shown.n < text.n ? "...\"" : "\"";

	memcpy(escape_controls(q.text + 1, shown), tail, strlen(tail) + 1);
	return q;
}
