/* Strict UTF-8: no overlong forms, no surrogates, nothing past U+10FFFF. */
#include "base/utf8.h"

static bool
continues(char c)
{
	return ((unsigned char)c & 0xc0) == 0x80;
}

size_t
utf8_decode(struct span text, uint32_t *code)
{
	static const uint32_t least[] = { 0, 0, 0x80, 0x800, 0x10000 };
	uint32_t c = (unsigned char)text.p[0];
	size_t length = c < 0xe0 ? 2 : c < 0xf0 ? 3 : 4;

	*code = c;
	if (c < 0x80)
		return 1;
	if (c < 0xc2 || c > 0xf4 || text.n < length)
		return 0;
	c &= 0x7fU >> length;
	for (size_t i = 1; i < length; i++) {
		if (!continues(text.p[i]))
			return 0;
		c = c << 6 | ((unsigned char)text.p[i] & 0x3fU);
	}
	if (c < least[length] || c > 0x10ffff || (c >= 0xd800 && c < 0xe000))
		return 0;
	*code = c;
	return length;
}

char *
utf8_encode(char *to, uint32_t code)
{
	static const uint32_t lead[] = { 0, 0xc0, 0xe0, 0xf0 };
	unsigned more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;

	*to++ = (char)(lead[more] | code >> 6 * more);
	while (more--)
		*to++ = (char)(0x80 | (code >> 6 * more & 0x3f));
	return to;
}

struct span
utf8_head(struct span text, size_t n)
{
	for (int back = 0; back < 3 && n > 0 && n < text.n && continues(text.p[n]); back++)
		n--;
	return span_head(text, n);
}
