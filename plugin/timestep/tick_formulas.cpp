#include "timestep/tick_formulas.h"

#include "input.h"
#include "variable.h"

namespace powerdem {
namespace {

constexpr const char *offset_name = "gran_power_tick_offset";

bool has_count(const Formulas::Formula &formula) {
  return !first_of(formula, {"step", "elapsed", "elaplong"}).empty();
}

bool tests_equality(const Formulas::Formula &formula) {
  return formula.text.find("==") != std::string::npos || has_sign(formula, "!");
}

std::map<std::string, std::string> replacements(const Update &update, bool runs_evenly) {
  const std::string offset = runs_evenly ? format("+v_%s)", offset_name) : ")";
  return {{"dt", format("%.17g", update.dt)},
          {"step", "(step" + offset},
          {"elapsed", "(elapsed" + offset},
          {"elaplong", "(step-" + std::to_string(update.beginstep) + offset}};
}

} // namespace

bool follows_run(const Formulas::Formula &formula) {
  return !first_of(formula, {"ramp", "swiggle", "cwiggle", "vdisplace"}).empty();
}

// A test such as step == 100 must hold for a whole tick, so its count does not run evenly. A noise
// is drawn anew in each step, so the dt that scales it is the step. LAMMPS cannot define a
// vector-style variable anew.
void TickFormulas::redefine() {
  const Formulas formulas(lmp);
  std::set<std::string> stepwise, noisy, used; // as references, such as v_a
  for (const auto &[name, formula] : formulas.all()) {
    const Formulas::Formula whole = formulas.expanded(name);
    const auto add_to = [&, &own = name](std::set<std::string> &references) {
      references.insert("v_" + own);
      references.insert(whole.words.begin(), whole.words.end());
    };
    if (!formula.style.empty()) used.insert(whole.words.begin(), whole.words.end());
    const bool is_stepwise = has_count(whole) && tests_equality(formula);
    if (is_stepwise) add_to(stepwise);
    if (!has_count(whole) && !first_of(formula, {"random", "normal"}).empty()) add_to(noisy);
    if (is_stepwise || follows_run(formula) || (has_count(whole) && can_turn(whole)))
      needs_every_tick_ = "variable " + name;
  }
  for (const auto &[name, formula] : formulas.all()) {
    const bool has_dt = formula.words.count("dt") && !noisy.count("v_" + name);
    if (!formula.style.empty() && (has_count(formula) || has_dt)) originals_[name] = formula;
    if (formula.style.empty() && has_count(formula) && has_dt && used.count("v_" + name))
      needs_every_tick_ = needs_whole_ticks_ = "vector-style variable " + name;
  }
  if (originals_.empty()) return;
  define(offset_name, "internal", "0");
  offset_index_ = input->variable->find(offset_name);
  for (const auto &[name, formula] : originals_)
    define(name, formula.style,
           with_words(formula.text, replacements(*update, !stepwise.count("v_" + name))));
}

TickFormulas::~TickFormulas() {
  for (const auto &[name, formula] : originals_) define(name, formula.style, formula.text);
  if (offset_index_ >= 0) input->variable->set(std::string(offset_name) + " delete");
}

void TickFormulas::define(std::string name, std::string style, std::string text) {
  char *words[] = {name.data(), style.data(), text.data()};
  input->variable->set(3, words);
}

void TickFormulas::set_offset(double offset) {
  if (offset_index_ >= 0) input->variable->internal_set(offset_index_, offset);
}

} // namespace powerdem
