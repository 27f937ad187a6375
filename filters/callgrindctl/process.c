/* Reading /proc. */
#include "process.h"

#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "digits.h"
#include "file.h"

struct proc_path {
	char text[48];
};

static struct proc_path
proc_path(pid_t pid, const char *name)
{
	struct proc_path path;

	snprintf(path.text, sizeof(path.text), "/proc/%d/%s", (int)pid, name);
	return path;
}

bool
read_whole(struct stream *s, struct buffer *text)
{
	bool whole;

	text->n = 0;
	if (!s)
		return false;
	buffer_add(text, stream_peek(s, LINE_LIMIT));
	whole = s->ended && !s->fault;
	s->fault_told = true; /* a process may end at any time */
	stream_close(s);
	return whole;
}

bool
is_own_file(const char *path, mode_t type)
{
	struct stat status;

	return lstat(path, &status) == 0 && (status.st_mode & S_IFMT) == type &&
	       status.st_uid == geteuid();
}

bool
parse_pid(struct span digits, pid_t *pid)
{
	uint64_t number;

	if (!parse_decimal(digits, &number) || number == 0 || number > INT_MAX)
		return false;
	*pid = (pid_t)number;
	return true;
}

void
process_file(pid_t pid, const char *name, struct buffer *text)
{
	struct proc_path path = proc_path(pid, name);

	read_whole(file_open(path.text), text);
}

void
process_link(pid_t pid, const char *name, struct buffer *text)
{
	struct proc_path path = proc_path(pid, name);
	ssize_t length;

	text->n = 0;
	length = readlink(path.text, buffer_reserve(text, PATH_MAX), PATH_MAX);
	text->n = length < 0 ? 0 : (size_t)length;
}

/* The letter after the name in "7 (name) S ...", or X if there is no such process. */
static char
state_of(pid_t pid)
{
	struct buffer stat = { 0 };
	size_t name_end;
	char state = 'X';

	process_file(pid, "stat", &stat);
	name_end = span_last_index(buffer_span(&stat), ')');
	if (name_end != NOT_FOUND && name_end + 2 < stat.n)
		state = stat.p[name_end + 2];
	buffer_release(&stat);
	return state;
}

bool
process_is_alive(pid_t pid)
{
	return !is_one_of(state_of(pid), "XZ");
}

bool
process_is_stopped(pid_t pid)
{
	return state_of(pid) == 'T';
}

bool
process_is_own(pid_t pid)
{
	struct proc_path path = proc_path(pid, "");

	return is_own_file(path.text, S_IFDIR);
}

/* A tool's program is named TOOL-ARCH-linux. */
void
process_tool(pid_t pid, struct buffer *tool)
{
	struct buffer exe = { 0 };
	struct span name, word = { 0 };

	process_link(pid, "exe", &exe);
	name = span_from(buffer_span(&exe), span_last_index(buffer_span(&exe), '/') + 1);
	span_take_end(&name, SPAN(" (deleted)"));
	if (span_take_end(&name, SPAN("-linux")) && span_index(name, '-') != NOT_FOUND)
		word = span_head(name, span_last_index(name, '-'));
	buffer_set(tool, word);
	buffer_release(&exe);
}

void
process_client_command(pid_t pid, struct buffer *command)
{
	struct buffer line = { 0 };
	struct span rest, word;

	process_file(pid, "cmdline", &line);
	rest = buffer_span(&line);
	do
		span_cut(&rest, '\0', &word);
	while (span_starts(rest, SPAN("-")) && !span_is(word, "--"));
	span_take_end(&rest, SPAN("\0"));
	buffer_set(command, rest);
	for (size_t i = 0; i < command->n; i++)
		if (command->p[i] == '\0')
			command->p[i] = ' ';
	buffer_release(&line);
}
