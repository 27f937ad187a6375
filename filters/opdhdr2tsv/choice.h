/* Which sessions and events the user wants, and what to say about those that were met. */
#ifndef CHOICE_H
#define CHOICE_H

#include "base/dict.h"
#include "base/list.h"
#include "input/walk.h"
#include "path.h"

/* All zero but for the settings is a choice that has met nothing. */
struct choice {
	const char *session; /* NULL: current, or the one that the operand lies in */
	struct list events;  /* empty: all */

	struct dict skipped_sessions, events_met;
};

/* An input's path, taken apart. */
struct location {
	struct sample_path path;
	struct span home;        /* what all files of its session have before {root} or {kern} */
	bool operand_in_session; /* the user named the session, or something in it */
	struct buffer resolved;  /* the real path, if that was needed */
};

/* All zero is ready for this, any number of times. It borrows from the input. */
void location_find(struct location *l, const struct input *input);
void location_release(struct location *l);

bool choice_takes_session(struct choice *c, const struct location *l);
bool choice_takes_event(struct choice *c, struct span event);

/* Ends an operand. If nothing was taken from it, says which sessions it does have. */
void choice_tell_sessions(struct choice *c, const char *operand, bool any_taken);

/* Warns of chosen events that were never met and, if rows were written, of mixing several. */
void choice_tell_events(const struct choice *c, bool rows_written);

void choice_release(struct choice *c);

#endif
