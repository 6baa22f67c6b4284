/* This file alone of the kernel is compiled once. */
#include "kernel/stages.h"
#include "simd/instruction_set.h"

extern const pdem_stages EVERY_SET(, stages);

pdem_status pdem_stages_find(const char *name, const pdem_stages **stages, pdem_error *error) {
  static const pdem_stages *const by_set[] = {EVERY_SET(&, stages)};
  pdem_instruction_set set = PDEM_SET_BASELINE;
  const pdem_status status = pdem_instruction_set_find(name, &set, error);
  if (!status) *stages = by_set[set];
  return status;
}
