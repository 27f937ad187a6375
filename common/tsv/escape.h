/* The text cells of tracetsv(5): lossless, and never a formula in a spreadsheet. */
#ifndef ESCAPE_H
#define ESCAPE_H

#include "base/buffer.h"
#include "base/printable.h"

/* The characters of the second rule, but for the quotes. */
bool starts_formula(uint32_t c);
bool is_white_space(uint32_t c);

/* Writes text as a cell and returns the end. */
char *escape_text(char *to, struct span text);
void escape_append(struct buffer *to, struct span text);

/*
 * The text of a cell, or of cells with tabs between: a copy in scratch, or else the cell itself.
 * That is so if it holds no escape, or one that we never make, as another program's C:\Users does.
 */
struct span unescape(struct span cell, struct buffer *scratch);

#endif
