/* An input that starts with @ has the user's choice of columns on its first line. */
#ifndef POWERDEM_FUZZ_CHOICES_H
#define POWERDEM_FUZZ_CHOICES_H

#include <stdint.h>
#include <string.h>

enum { CHOICES_SIZE = 400 };

/* Takes that line off the input. choices is empty if there is none. */
static inline void take_choices(const uint8_t **data, size_t *size, char choices[CHOICES_SIZE]) {
  *choices = '\0';
  const uint8_t *end = *size > 0 && **data == '@' ? memchr(*data, '\n', *size) : NULL;
  if (!end) return;
  const size_t length = (size_t)(end - *data) - 1;
  const size_t kept = length < CHOICES_SIZE ? length : CHOICES_SIZE - 1;
  memcpy(choices, *data + 1, kept);
  choices[kept] = '\0';
  *size -= length + 2;
  *data = end + 1;
}

#endif
