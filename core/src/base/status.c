#include "powerdem/status.h"

#include <stdarg.h>
#include <stdio.h>

pdem_status pdem_fail(pdem_error *error, pdem_status status, const char *format, ...) {
  if (error) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
  }
  return status;
}

const char *pdem_version(void) { return PDEM_VERSION; }
