/*
 * Text that can disturb no terminal or XML parser: controls and invalid UTF-8 become \t, \n, \r or
 * \xhh. Allocates nothing, so that a lack of memory can be reported.
 */
#ifndef PRINTABLE_H
#define PRINTABLE_H

#include "base/span.h"

/* The room that n bytes may need when escaped. */
#define ESCAPED_MAX(n) (4 * (n) + 1)

bool is_control(uint32_t code);

/* Each returns the end of what it wrote. This one removes a character from the text. */
char *put_character(char *to, struct span *text);

/*
 * For display: also escapes what breaks a line or turns the direction of text. A backslash stays as
 * it is, so this cannot be undone.
 */
char *put_printable(char *to, struct span text);

#endif
