/* The pages of systrace and trace2html. */
#ifndef HTML_H
#define HTML_H

#include "container/source.h"

bool html_opens(struct span line);
void html_read(struct source_context *source, struct stream *s);

/* The text of a page from before 2015, whose lines end in \n\ , with no page round it. */
bool legacy_recognises(struct span line);
void legacy_read(struct source_context *source, struct stream *s);

#endif
