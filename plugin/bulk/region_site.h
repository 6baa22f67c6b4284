// A LAMMPS region as a site for new grains, with the deck's walls and particles in the way.
#pragma once

#include "bulk/site.h"
#include "host/core_host.h"
#include "host/words.h"

namespace powerdem {

// Fails, in the name of a command, unless the region exists.
Region &region_named(LAMMPS *lmp, const std::string &command, const std::string &id);

class RegionSite : protected Pointers {
public:
  // If it confines, the grains lie wholly within the region. Otherwise only their centres do.
  RegionSite(LAMMPS *lmp, const pdem_grains &grains, bool confines);

  // Brings it up to date for grains of these groups. Every rank calls this.
  pdem_site *survey(const std::string &command, const std::string &region, int group_bits);

private:
  void bound(const std::string &command);
  void find_faces(pdem_vector x, double reach);
  void occupy();

  CoreHost host_;
  Owned<pdem_site, pdem_site_free> site_;
  Region *region_ = nullptr;
  std::vector<pdem_surface *> walls_;
};

} // namespace powerdem
