/* The progress line. Any thread may draw or clear it. */
#include "progress.h"

#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

#include "clock.h"
#include "diag.h"
#include "escape.h"
#include "utf8.h"

enum {
	FIRST_MS = 1000,
	EVERY_MS = 200,
	NAME_MAX_SHOWN = 50
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int64_t due_ms; /* 0 before the first call */
static bool shown;

void
progress_show(const char *name, uint64_t done, uint64_t total)
{
	int64_t now = clock_ms();

	pthread_mutex_lock(&lock);
	if (due_ms == 0)
		due_ms = isatty(STDERR_FILENO) ? now + FIRST_MS : INT64_MAX;
	if (now >= due_ms && done < total) {
		char safe[ESCAPED_MAX(NAME_MAX_SHOWN)];

		*escape_controls(safe, utf8_head(span_of(name), NAME_MAX_SHOWN)) = '\0';
		fprintf(stderr, "\r%s: %s: %" PRIu64 "%%\033[K", diag.program, safe,
		        done * 100 / total);
		shown = true;
		due_ms = now + EVERY_MS;
	}
	pthread_mutex_unlock(&lock);
}

void
progress_clear(void)
{
	pthread_mutex_lock(&lock);
	if (shown)
		fputs("\r\033[K", stderr);
	shown = false;
	pthread_mutex_unlock(&lock);
}
