#include "host/material_library.h"

#include "host/curves.h"

namespace powerdem {
namespace {

// The first rank reads, and every rank learns the text or the failure.
std::string read_everywhere(LAMMPS *lmp, const std::string &file) {
  std::string text;
  on_first_rank(lmp, "pair_style gran/power library: ", [&] {
    const std::string found = utils::get_potential_file_path(file);
    text.resize(PDEM_MATERIALS_MAX_BYTES);
    size_t size = 0;
    pdem_error error;
    const pdem_status status = pdem_materials_read_file((found.empty() ? file : found).c_str(),
                                                        text.data(), &size, &error);
    text.resize(size);
    return std::string(status ? error.message : "");
  });
  broadcast(lmp, text);
  return text;
}

} // namespace

const pdem_units *deck_units(LAMMPS *lmp) {
  const pdem_units *units = nullptr;
  pdem_error error;
  if (pdem_units_find(lmp->update->unit_style, &units, &error))
    fail(lmp, std::string("gran/power: ") + error.message);
  return units;
}

MaterialLibrary::MaterialLibrary(LAMMPS *lmp, const std::string &file) : lmp_(lmp) {
  const std::string text = file.empty() ? "" : read_everywhere(lmp, file);
  pdem_error error;
  pdem_status status = pdem_materials_add_builtin(&materials_, &error);
  if (!status && !file.empty())
    status = pdem_materials_add_text(&materials_, text.data(), text.size(), file.c_str(), &error);
  if (!status) return;
  pdem_materials_free(&materials_);
  fail(lmp, std::string("pair_style gran/power library: ") + error.message);
}

pdem_spec MaterialLibrary::contact(Words &words) const {
  pdem_spec spec = words.contact();
  if (pdem_spec_has(&spec, PDEM_KEY_DENSITY))
    words.fail(
        "density is not a contact keyword: give particles their mass with 'set ... density'");
  words.check(pdem_materials_apply(&materials_, deck_units(lmp_), &spec, words.error()));
  if (*spec.curve_file) spec.curve = read_curve(lmp_, words, spec.curve_file);
  return spec;
}

} // namespace powerdem
