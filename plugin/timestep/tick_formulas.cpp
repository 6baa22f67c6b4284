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
  return formula.text.find("==") != std::string::npos ||
         formula.text.find("!=") != std::string::npos;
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

// A test such as step == 100 must hold for a whole tick, so its count does not run evenly.
TickFormulas::TickFormulas(LAMMPS *lmp) : Pointers(lmp) {
  const Formulas formulas(lmp);
  std::set<std::string> stepwise; // as references, such as v_a
  for (const auto &[name, formula] : formulas.all()) {
    if (follows_run(formula)) needs_every_tick_ = "variable " + name;
    if (!formula.style.empty() && (has_count(formula) || formula.words.count("dt")))
      originals_[name] = formula;
    if (!tests_equality(formula)) continue;
    const Formulas::Formula whole = formulas.expanded(name);
    if (!has_count(whole)) continue;
    needs_every_tick_ = "variable " + name;
    stepwise.insert("v_" + name);
    stepwise.insert(whole.words.begin(), whole.words.end());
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
