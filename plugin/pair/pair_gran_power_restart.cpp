// pair_style gran/power in a restart file: a row of texts. All of it is settings, which is the only
// part that pair_style hybrid saves. The instruction set belongs to the machine, and is chosen
// anew.
#include "history/fix_restart_rows.h"
#include "host/record.h"
#include "pair/pair_gran_power.h"

namespace powerdem {
namespace {

// Version 2 lists the styles of the fixes that come back with the pair style. Version 1 knew one
// such fix, and wrote "chains" for it.
constexpr int version = 2;

void write_text(FILE *file, const std::string &text) {
  const int size = static_cast<int>(text.size());
  fwrite(&size, sizeof size, 1, file);
  fwrite(text.data(), 1, size, file);
}

std::string read_text(LAMMPS *lmp, FILE *file) {
  std::string text;
  if (lmp->comm->me == 0) {
    int size = 0;
    utils::sfread(FLERR, &size, sizeof size, 1, file, nullptr, lmp->error);
    if (size < 0) fail_here(lmp, "pair_style gran/power: the restart record is damaged");
    text.resize(size);
    utils::sfread(FLERR, text.data(), 1, size, file, nullptr, lmp->error);
  }
  broadcast(lmp, text);
  return text;
}

} // namespace

void PairGranPower::write_restart_settings(FILE *file) {
  std::string companions;
  for (const Fix *fix : modify->get_fix_list())
    if (const auto *client = dynamic_cast<const ContactLayer::Client *>(fix))
      if (client->restarts_with_pair()) companions += format("%s ", fix->style);
  const ContactLayer::Options &options = layer_.options();
  for (const std::string &text :
       {format("gran/power %d", version), options.scheme, options.driven, options.library,
        format("%.17g", options.cutoff), companions, layer_.coefficients.save()})
    write_text(file, text);
}

void PairGranPower::read_restart_settings(FILE *file) {
  Words header(lmp, "gran/power restart record", utils::split_words(read_text(lmp, file)));
  header.choice("its first word", {"gran/power"});
  const int saved = checked_version(lmp, "pair_style gran/power",
                                    header.number("its version", pdem_any), version);
  ContactLayer::Options options;
  options.scheme = read_text(lmp, file);
  options.driven = read_text(lmp, file);
  options.library = read_text(lmp, file);
  options.cutoff = std::atof(read_text(lmp, file).c_str());
  layer_.set_options(options);
  std::string companions = read_text(lmp, file);
  if (saved == 1 && !companions.empty()) companions = "GRAN_POWER_CHAINS";
  for (const std::string &style : utils::split_words(companions))
    add_internal_fix(lmp, style, "reserved");
  add_internal_fix(lmp, FixRestartRows::style_name);
  layer_.coefficients.restore(read_text(lmp, file));
  for (const Coefficients::Line &line : layer_.coefficients.lines()) mark(line);
}

} // namespace powerdem
