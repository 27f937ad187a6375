/* What /proc says of a process, and reading small files whole. */
#ifndef PROCESS_H
#define PROCESS_H

#include <sys/types.h>

#include "input/stream.h"

/* Sets *text to all that the stream holds, and closes it. False if that is NULL or fails. */
bool read_whole(struct stream *s, struct buffer *text);

/* Is this a file of the type, such as S_IFREG, that belongs to this user? Follows no link. */
bool is_own_file(const char *path, mode_t type);

bool parse_pid(struct span digits, pid_t *pid);

/* False for a zombie too. */
bool process_is_alive(pid_t pid);
bool process_is_stopped(pid_t pid);
bool process_is_own(pid_t pid);

/* Is it the program valgrind, or Debian's script round that, which has yet to become a tool? */
bool process_is_launcher(pid_t pid);

/* INT64_MAX if it cannot be read. */
int64_t process_age_ms(pid_t pid);

/* Each sets *text, to nothing if it cannot be read. */
void process_file(pid_t pid, const char *name, struct buffer *text);
void process_link(pid_t pid, const char *name, struct buffer *text);

/* The Valgrind tool that it runs, as "callgrind"; nothing for any other program. */
void process_tool(pid_t pid, struct buffer *tool);

/* The value of the last of Valgrind's options that starts so, as "--vgdb="; else nothing. */
void process_option(pid_t pid, const char *start, struct buffer *value);

/* The command that Valgrind runs, joined by blanks. Returns the length of its first word. */
size_t process_client_command(pid_t pid, struct buffer *command);

#endif
