#include "io/scanner.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>

/* Makes the byte at this place in the buffer the next. A zero stands behind the buffer's end. */
static inline void go_to(scanner *text, const unsigned char *at) {
  if (at == text->end) {
    const size_t size = fread(text->buffer, 1, sizeof text->buffer - 1, text->file);
    text->buffer[size] = 0;
    at = text->buffer;
    text->end = at + size;
  }
  text->at = at;
  text->next = at == text->end ? EOF : *at;
}

static inline void advance(scanner *text) { go_to(text, text->at + 1); }

static bool ends_line(int byte) { return byte == '\n' || byte == '\r' || byte == EOF; }

void pdem_scan_start(scanner *text, FILE *file) {
  rewind(file);
  *text = (scanner){.file = file, .line = 1};
  go_to(text, text->end);
}

/* Zeros may pad the end of a file. Anywhere else they stand for lost data, or for UTF-16. */
static inline void skip_blanks(scanner *text) {
  if (text->next == ' ') {
    const unsigned char *at = text->at + 1;
    while (*at == ' ') at++;
    go_to(text, at);
  }
  for (; text->next <= ' ' && !ends_line(text->next); advance(text))
    if (text->next == 0 && !text->zero_line) text->zero_line = text->line;
  if (text->zero_line && !ends_line(text->next)) text->not_text = true;
}

static void skip_to_line_end(scanner *text) {
  for (skip_blanks(text); !ends_line(text->next); skip_blanks(text)) {
    const unsigned char *at = text->at + 1;
    while (*at >= ' ') at++;
    go_to(text, at);
  }
}

bool pdem_scan_line(scanner *text) {
  skip_to_line_end(text);
  if (text->next == EOF || text->not_text) return false;
  const bool may_pair = text->next == '\r';
  advance(text);
  if (may_pair && text->next == '\n') advance(text);
  text->line++;
  return true;
}

/* Takes the lower-case letters, digits, signs and points that make up nearly every word, quickly.
 */
static void take_plain_bytes(scanner *text) {
  const unsigned char *at = text->at;
  size_t length = text->length;
  for (; length < sizeof text->word - 1 && *at >= '+' && *at <= 'z' && (*at <= '9' || *at >= 'a');
       at++)
    text->word[length++] = (char)*at;
  text->length = length;
  go_to(text, at);
}

static bool word_ends_with(const scanner *text, const char *ending) {
  const size_t size = strlen(ending);
  return text->length >= size && !memcmp(text->word + text->length - size, ending, size);
}

/* A # after a point is no comment: Windows writes infinity as 1.#INF. */
static void take_word(scanner *text) {
  text->length = 0;
  for (take_plain_bytes(text); text->next > ' ' && text->next != '\\'; take_plain_bytes(text)) {
    const int byte = text->next;
    if (byte == '#' && !word_ends_with(text, ".")) break;
    advance(text);
    if (text->length == sizeof text->word - 1)
      text->word[text->length - 1] = '?';
    else
      text->word[text->length++] = (char)(byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte);
    if (!word_ends_with(text, "\xEF\xBB\xBF")) continue;
    text->length -= 3;
    break;
  }
  text->word[text->length] = '\0';
}

bool pdem_scan_word(scanner *text) {
  for (;;) {
    skip_blanks(text);
    if (text->next == '#') skip_to_line_end(text);
    if (ends_line(text->next)) return false;
    if (text->next != '\\') {
      take_word(text);
      if (text->length > 0) return true;
      continue;
    }
    advance(text);
    skip_blanks(text);
    if (text->joins && ends_line(text->next) && pdem_scan_line(text)) continue;
    memcpy(text->word, "\\", 2);
    text->length = 1;
    return true;
  }
}

pdem_status pdem_scan_finish(const scanner *text, pdem_status status, pdem_error *error) {
  if (!text->not_text) return status;
  return pdem_fail(error, PDEM_BAD_INPUT,
                   "has zero bytes in line %ld, so it is damaged, binary or UTF-16. Save text as "
                   "ASCII or UTF-8",
                   text->zero_line);
}

static const char *take_digits(const char *at, uint64_t *value) {
  for (; *at >= '0' && *at <= '9'; at++) *value = 10 * *value + (uint64_t)(*at - '0');
  return at;
}

/* Clinger's shortcut, which is several times as quick as strtod and gives the same: where both the
 * digits and the power of ten are exact as doubles, one operation rounds rightly. */
static bool is_short_decimal(const char *word, double *value) {
  static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                  1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                  1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
  uint64_t digits = 0, exponent = 0;
  const char *start = word + (*word == '-'), *point = take_digits(start, &digits);
  const char *fraction = point + (*point == '.'), *end = take_digits(fraction, &digits);
  const long count = (point - start) + (end - fraction);
  long power = fraction - end;
  if (*end == 'e') {
    const bool negative = end[1] == '-';
    const char *first = end + 1 + (negative || end[1] == '+');
    end = take_digits(first, &exponent);
    if (end == first || end > first + 3) return false;
    power += negative ? -(long)exponent : (long)exponent;
  }
  if (*end || count < 1 || count > 15 || labs(power) > 22) return false;
  const double size = power < 0 ? (double)digits / powers[-power] : (double)digits * powers[power];
  *value = *word == '-' ? -size : size;
  return true;
}

bool pdem_scan_number(const scanner *text, double *value) {
  if (is_short_decimal(text->word, value)) return true;
  char *end = NULL;
  *value = strtod(text->word, &end);
  if (!*end) return true;
  char plain[sizeof text->word];
  size_t length = text->length;
  if (length > 1 && strchr(",f", text->word[length - 1])) length--;
  for (size_t n = 0; n < length; n++) {
    plain[n] = text->word[n];
    if (plain[n] == ',') plain[n] = '.';
    if (plain[n] == 'd') plain[n] = 'e';
  }
  plain[length] = '\0';
  *value = strtod(plain, &end);
  return !*end;
}

pdem_status pdem_refuse_line(pdem_error *error, long line, const char *format, ...) {
  char cause[256];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(cause, sizeof cause, format, arguments);
  va_end(arguments);
  return pdem_fail(error, PDEM_BAD_INPUT, "is truncated, damaged or mistyped in line %ld: %s", line,
                   cause);
}
