// pair_style gran/power in a restart file: a row of texts. All of it is settings, which is the only
// part that pair_style hybrid saves. The instruction set, the search and the balancing change no
// result, and are chosen anew.
#include "bridge/fix_restart_rows.h"
#include "input.h"
#include "pair/pair_gran_power.h"

namespace powerdem {
namespace {

// Version 3 ends with the precision. Version 2 lists the styles of the fixes that come back with
// the pair style. Version 1 knew one such fix, and wrote "chains" for it, and had no curves among
// its coefficients.
constexpr int version = 3;

void write_text(FILE *file, const std::string &text) {
  const int size = static_cast<int>(text.size());
  fwrite(&size, sizeof size, 1, file);
  fwrite(text.data(), 1, size, file);
}

std::string read_text(LAMMPS *lmp, FILE *file, const RestartSource &source) {
  std::string text;
  if (lmp->comm->me == 0) {
    int size = 0;
    utils::sfread(FLERR, &size, sizeof size, 1, file, nullptr, lmp->error);
    text.resize(source.checked_count(lmp, "pair_style gran/power", size));
    utils::sfread(FLERR, text.data(), 1, size, file, source.file_name.c_str(), lmp->error);
  }
  broadcast(lmp, text);
  return text;
}

} // namespace

void PairGranPower::write_restart_settings(FILE *file) {
  std::string companions;
  for (const Fix *fix : modify->get_fix_list())
    if (const auto *client = dynamic_cast<const Engine::Client *>(fix))
      if (client->restarts_with_pair()) companions += format("%s ", fix->style);
  const Engine::Options &options = engine_.options();
  for (const std::string &text : {format("gran/power %d", version), options.scheme, options.driven,
                                  options.library, format("%.17g", options.cutoff), companions,
                                  engine_.coefficients().save(), options.precision})
    write_text(file, text);
}

void PairGranPower::read_restart_settings(FILE *file) {
  // A file written in mid-run dates its time from an earlier step, which the next init would
  // forget.
  update->update_time();
  engine_.note_restart();
  const RestartSource source(lmp, input->narg > 0 ? input->arg[0] : "", file);
  FixRestartRows::add(lmp, source);
  const auto next_text = [&] { return read_text(lmp, file, source); };
  Words header(lmp, "gran/power's record in " + source.file_name, utils::split_words(next_text()));
  header.choice("its first word", {"gran/power"});
  const int saved = checked_version(lmp, "pair_style gran/power",
                                    header.number("its version", pdem_any), version);
  Engine::Options options;
  options.scheme = next_text();
  options.driven = next_text();
  options.library = next_text();
  options.cutoff = std::atof(next_text().c_str());
  std::string companions = next_text();
  if (saved == 1 && !companions.empty()) companions = "GRAN_POWER_CHAINS";
  for (const std::string &style : utils::split_words(companions))
    add_internal_fix(lmp, style, "reserved");
  engine_.coefficients().restore(next_text());
  if (saved >= 3) options.precision = next_text();
  engine_.set_options(options);
  for (const Coefficients::Line &line : engine_.coefficients().lines()) mark(line);
}

} // namespace powerdem
