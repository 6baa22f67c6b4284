/* Building a message in a fixed buffer. */
#ifndef POWERDEM_TEXT_H
#define POWERDEM_TEXT_H

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Appends to a string, and drops what does not fit. */
__attribute__((format(printf, 3, 4))) static inline void append(char *text, size_t size,
                                                                const char *format, ...) {
  const size_t used = strlen(text);
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text + used, size - used, format, arguments);
  va_end(arguments);
}

#endif
