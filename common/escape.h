/* The text cells of tracetsv(5): lossless, and never a formula in a spreadsheet. */
#ifndef ESCAPE_H
#define ESCAPE_H

#include "buffer.h"

/* The room that n bytes may need when escaped. */
#define ESCAPED_MAX(n) (4 * (n) + 1)

/* Writes text as a cell and returns the end. */
char *escape_text(char *to, struct span text);
void escape_append(struct buffer *to, struct span text);

/* Escapes only what could disturb a terminal or an XML parser. For display: it is not reversible.
 */
char *escape_controls(char *to, struct span text);

/*
 * The text of a cell, or of cells with tabs between: a copy in scratch, or else the cell itself.
 * That is so if it holds no escape, or one that we never make, as another program's C:\Users does.
 */
struct span unescape(struct span cell, struct buffer *scratch);

#endif
