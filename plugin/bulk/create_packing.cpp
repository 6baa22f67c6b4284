#include "bulk/create_packing.h"

#include "bulk/grain_source.h"
#include "bulk/packing.h"
#include "bulk/region_site.h"

namespace powerdem {

// The first rank packs alone, and always with the same instructions, so every job gets the same
// grains.
void CreatePacking::command(int narg, char **arg) {
  Words words(lmp, "create_packing", narg, arg);
  if (!domain->box_exist) words.fail("create the box first");
  if (domain->dimension == 2) words.fail("needs three dimensions");
  GrainSource source(lmp);
  std::string region;
  double fraction = 0;
  while (!words.done()) {
    const std::string key = words.keyword(GrainSource::keywords({"region", "fraction"}));
    if (key == "region") region = words.word(key);
    if (key == "fraction") fraction = words.number(key, {0, 1, true, true});
    source.parse(key, words);
  }
  if (region.empty() || fraction == 0) words.fail("needs 'region R' and 'fraction PHI'");
  source.finish(words);

  RegionSite place(lmp, source.grains(), true);
  pdem_site *site = place.survey(words.command(), region, 0);
  std::vector<pdem_placed_grain> grains;
  on_first_rank(lmp, words.command() + ": ", [&]() -> std::string {
    Owned<pdem_packing, pdem_packing_free> packing;
    const pdem_stages *stages = nullptr;
    pdem_error why;
    if (pdem_stages_find("baseline", &stages, &why) ||
        pdem_pack(&packing, site, stages, fraction, &why))
      return why.message;
    grains.assign(packing.grains.at, packing.grains.at + packing.grains.count);
    inform(lmp, format("Packed %zu grains, to a solid fraction of %.4f", grains.size(),
                       packing.fraction));
    return "";
  });
  broadcast(lmp, grains);
  source.begin();
  const int first = atom->nlocal;
  for (const pdem_placed_grain &grain : grains) source.add(grain, {}, 0);
  announce_particles(lmp, first);
  source.end();
}

} // namespace powerdem
