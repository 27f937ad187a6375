/* Buffered output, and the safe replacement of a file. */
#include "output.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "diag.h"
#include "mem.h"
#include "progress.h"
#include "spreadsheet.h"
#include "tempfile.h"
#include "utf8.h"

enum {
	FLUSH_AT = 64 << 10
};

struct output_settings output;

static int fd = STDOUT_FILENO;
static const char *name = "standard output";
static char *target;            /* the file to replace, or NULL if fd is simply written */
static struct buffer temporary; /* the name of its successor */
static struct buffer pending;
static bool terminal, begun;

static _Noreturn void
fail(void)
{
	if (errno == EPIPE) { /* SIGPIPE is ignored or blocked; end as quietly as if it were not */
		temp_remove();
		signal(SIGPIPE, SIG_DFL);
		raise(SIGPIPE);
		_exit(EXIT_TROUBLE);
	}
	diag_fatal(IN_FILE(name), "cannot write: %s", strerror(errno));
}

/* Such as /dev/stdout: it may lead to a regular file, but that is not ours to replace. */
static bool
names_descriptor(const char *path)
{
	struct stat link;

	return (span_starts(span_of(path), SPAN("/dev/")) ||
	        span_starts(span_of(path), SPAN("/proc/"))) &&
	       lstat(path, &link) == 0 && S_ISLNK(link.st_mode);
}

static void
open_successor(const struct stat *old)
{
	mode_t mask = umask(0);
	size_t slash;

	umask(mask);
	target = old ? realpath(name, NULL) : mem_string(span_of(name));
	if (!target || (old && access(target, W_OK) != 0))
		fail();
	slash = span_last_index(span_of(target), '/');
	buffer_printf(&temporary, "%.*s.tracetsv-XXXXXX", slash == NOT_FOUND ? 0 : (int)slash + 1,
	              target);
	fd = temp_create(temporary.p);
	if (fd >= 0) /* some file systems have no modes, so this may fail */
		fchmod(fd, old ? old->st_mode & 0777 : 0666 & ~mask);
}

void
output_open(void)
{
	diag.on_fatal = temp_remove;
	signal(SIGXFSZ, SIG_IGN); /* a file size limit is then a failed write like any other */
	if (output.path && strcmp(output.path, "-") != 0) {
		struct stat old;

		name = output.path;
		if (stat(name, &old) != 0)
			open_successor(NULL);
		else if (S_ISREG(old.st_mode) && !names_descriptor(name))
			open_successor(&old);
		else
			fd = open(name, O_WRONLY | O_APPEND | O_NOCTTY);
		if (fd < 0)
			fail();
	}
	terminal = isatty(fd);
}

bool
output_is_terminal(void)
{
	return terminal;
}

static void
send(struct span bytes)
{
	if (bytes.n == 0)
		return;
	if (terminal)
		progress_clear();
	if (output.spreadsheet) {
		spreadsheet_check(bytes);
		if (!begun && !write_fully(fd, SPAN(UTF8_BOM)))
			fail();
	}
	begun = true;
	if (!write_fully(fd, bytes))
		fail();
}

struct buffer *
output_buffer(void)
{
	return &pending;
}

void
output_added(void)
{
	if (pending.n >= FLUSH_AT)
		output_flush();
}

void
output_header(struct span line)
{
	if (output.no_header)
		return;
	buffer_add(&pending, line);
	buffer_add_char(&pending, '\n');
}

void
output_write(struct span bytes)
{
	output_flush();
	send(bytes);
}

void
output_flush(void)
{
	send(buffer_span(&pending));
	pending.n = 0;
}

int
output_close(void)
{
	output_flush();
	progress_clear();
	if (close(fd) != 0)
		fail();
	if (target && diag_status() == EXIT_TROUBLE) {
		temp_remove();
		diag_warn(IN_FILE(name), "not written, because of the error");
	} else if (target && rename(temporary.p, target) != 0) {
		fail();
	}
	temp_guard(NULL);
	return (int)diag_status();
}
