#include "fit_study.h"

#include "report.h"

void report_stiffness(job *j, study *s, pdem_estimate scale) {
  pdem_law *law = &s->contact.law;
  const bool direct = law->effective_modulus == 0;
  const pdem_key key = direct ? PDEM_KEY_STIFFNESS : PDEM_KEY_EFFECTIVE_MODULUS;
  const double base = direct ? law->k : law->effective_modulus;
  const pdem_estimate x = scaled_estimate(base, scale);
  char unit[UNIT_SIZE];
  report_estimate(j, pdem_key_name(key), x,
                  direct ? coefficient_unit(j, law->p, false, unit) : unit_of(j, STRESS));
  if (s->elastic) {
    s->over_nominal = scale.value;
    report_number(j, "over_nominal", scale.value, PURE);
  }
  pdem_spec_set(&s->result, key, x.value);
  if (direct) pdem_spec_set(&s->result, PDEM_KEY_EXPONENT, law->p);
  *law = pdem_law_scaled(law, scale.value);
  s->elastic = true;
}

void report_line(job *j, const study *s) {
  pdem_spec typed = s->contact.typed[0], body = s->contact.body[0];
  pdem_spec_merge(&typed, &s->result);
  pdem_spec_merge(&body, &s->result);
  char words[PDEM_SPEC_TEXT_SIZE], line[PDEM_SPEC_TEXT_SIZE + 16];
  deck_words(&typed, &body, words);
  snprintf(line, sizeof line, "pair_coeff * * %s", words);
  report_text(j, "pair_coeff", line);
}

bool read_table(job *j, const char *text, size_t size, const pdem_sheet_kind *kind,
                pdem_sheet *sheet, bool is_chosen) {
  pdem_error remark;
  if (pdem_sheet_parse(text, size, kind, sheet, &remark)) {
    if (is_chosen || sheet->found) fail(j, "%s: %s", j->operand, remark.message);
    return false;
  }
  if (pdem_sheet_gaps(sheet, kind, &remark)) report_note(j, "%s", remark.message);
  return true;
}
