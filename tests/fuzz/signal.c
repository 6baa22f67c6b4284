/* Any bytes give a signal that is finite and has a step, or a message. */
#include <math.h>
#include <stdint.h>
#include <stdlib.h>

#include "spec/signal.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  pdem_signal signal = {0};
  pdem_sheet sheet = {.context = &signal};
  pdem_error error = {""};
  if (pdem_units_find("si", &sheet.units, NULL)) abort();
  const bool refused = pdem_signal_parse((const char *)data, size, &sheet, &error);
  if (refused ? !*error.message : !(pdem_signal_step(&signal) > 0)) abort();
  for (int n = 1; !refused && n < signal.count; n++) {
    const double between = signal.samples[n - 1].time / 2 + signal.samples[n].time / 2;
    if (!isfinite(pdem_signal_value(&signal, between))) abort();
  }
  free(signal.samples);
  return 0;
}
