/* Any bytes give a signal that stays between its samples and has a step, or a message. */
#include <math.h>
#include <stdint.h>
#include <stdlib.h>

#include "choices.h"
#include "io/signal.h"

/* The choices are TIME,VALUE. Either may be empty, and a TIME of = stands for an interval. */
static pdem_status choose(char *time, pdem_sheet *sheet, pdem_signal *signal, pdem_error *error) {
  char *value = time + strcspn(time, ",");
  if (*value) *value++ = '\0';
  if (*time == '=') signal->interval = 1e-6;
  const char *const texts[] = {*time == '=' ? "" : time, value};
  for (int q = 0; q < 2; q++)
    if (*texts[q] &&
        pdem_column_choose(&pdem_signal_kind.columns[q], texts[q], &sheet->choices[q], error))
      return PDEM_BAD_INPUT;
  return PDEM_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  pdem_signal signal = {0};
  pdem_sheet sheet = {.context = &signal};
  pdem_error error = {""};
  if (pdem_units_find("si", &sheet.units, NULL)) abort();
  char choices[CHOICES_SIZE];
  take_choices(&data, &size, choices);
  const bool refused = choose(choices, &sheet, &signal, &error) ||
                       pdem_signal_parse((const char *)data, size, &sheet, &error);
  if (refused ? !*error.message : !(pdem_signal_step(&signal) > 0)) abort();
  for (int n = 1; !refused && n < signal.count; n++) {
    const pdem_reading a = signal.samples[n - 1], b = signal.samples[n];
    const double value = pdem_signal_value(&signal, a.time / 2 + b.time / 2);
    if (!(value >= fmin(a.value, b.value) && value <= fmax(a.value, b.value))) abort();
  }
  free(signal.samples);
  return 0;
}
