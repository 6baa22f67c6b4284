// Every style of the plugin, by name.
#include "bridge/fix_contacts.h"
#include "bridge/fix_minimization.h"
#include "bridge/fix_restart_rows.h"
#include "builders/clump.h"
#include "builders/create_chain.h"
#include "builders/create_crystal.h"
#include "builders/fix_chains.h"
#include "builders/fix_resonators.h"
#include "builders/material_variables.h"
#include "bulk/create_packing.h"
#include "bulk/fix_flow.h"
#include "bulk/fix_insert.h"
#include "output/compute_contact.h"
#include "output/compute_energy.h"
#include "output/compute_overlap.h"
#include "output/fix_ledger.h"
#include "output/fix_sensor.h"
#include "pair/pair_gran_power.h"
#include "timestep/fix_dt.h"
#include "timestep/fix_nve_gran_power.h"
#include "timestep/fix_signal.h"
#include "timestep/fix_step_check.h"
#include "timestep/run_for.h"
#include "wall/fix_wall.h"

#include "command.h"
#include "lammpsplugin.h"
#include "version.h"

namespace powerdem {
namespace {

template <class Base, class Style> void *create(void *lmp) {
  return static_cast<Base *>(new Style(static_cast<LAMMPS *>(lmp)));
}

template <class Base, class Style> void *create_with_words(void *lmp, int narg, char **arg) {
  return static_cast<Base *>(new Style(static_cast<LAMMPS *>(lmp), narg, arg));
}

struct Entry {
  const char *kind, *name, *info;
  lammpsplugin_factory1 *plain;
  lammpsplugin_factory2 *with_words;
};

// LAMMPS unloads in this order, and the pair style and the compute delete fixes of their own.
const Entry styles[] = {
    {"pair", "gran/power", "pair_style gran/power", create<Pair, PairGranPower>, nullptr},
    {"compute", "energy/gran/power", "compute energy/gran/power", nullptr,
     create_with_words<Compute, ComputeEnergy>},
    {"compute", "energy/atom/gran/power", "compute energy/atom/gran/power", nullptr,
     create_with_words<Compute, ComputeEnergyAtom>},
    {"compute", "contact/gran/power", "compute contact/gran/power", nullptr,
     create_with_words<Compute, ComputeContact>},
    {"compute", "overlap/gran/power", "compute overlap/gran/power", nullptr,
     create_with_words<Compute, ComputeOverlap>},
    {"fix", "wall/gran/power", "fix wall/gran/power", nullptr, create_with_words<Fix, FixWall>},
    {"fix", "dt/gran/power", "fix dt/gran/power", nullptr, create_with_words<Fix, FixDt>},
    {"fix", "nve/gran/power", "fix nve/gran/power", nullptr, create_with_words<Fix, FixNve>},
    {"fix", "insert/gran/power", "fix insert/gran/power", nullptr,
     create_with_words<Fix, FixInsert>},
    {"fix", "flow/gran/power", "fix flow/gran/power", nullptr, create_with_words<Fix, FixFlow>},
    {"fix", "sensor/gran/power", "fix sensor/gran/power", nullptr,
     create_with_words<Fix, FixSensor>},
    {"fix", "signal/gran/power", "fix signal/gran/power", nullptr,
     create_with_words<Fix, FixSignal>},
    {"fix", FixContacts::style_name, "contact history (internal)", nullptr,
     create_with_words<Fix, FixContacts>},
    {"fix", FixStepCheck::style_name, "timestep check (internal)", nullptr,
     create_with_words<Fix, FixStepCheck>},
    {"fix", FixMinimization::style_name, "minimization (internal)", nullptr,
     create_with_words<Fix, FixMinimization>},
    {"fix", FixLedger::style_name, "energy ledger (internal)", nullptr,
     create_with_words<Fix, FixLedger>},
    {"fix", FixGrainLedger::style_name, "energy ledger by grain (internal)", nullptr,
     create_with_words<Fix, FixGrainLedger>},
    {"fix", FixChains::style_name, "chain guides (internal)", nullptr,
     create_with_words<Fix, FixChains>},
    {"fix", FixResonators::style_name, "resonators (internal)", nullptr,
     create_with_words<Fix, FixResonators>},
    {"fix", FixRestartRows::style_name, "restart records (internal)", nullptr,
     create_with_words<Fix, FixRestartRows>},
    {"fix", FixClumpCheck::style_name, "clump check (internal)", nullptr,
     create_with_words<Fix, FixClumpCheck>},
    {"command", "clump", "clump", create<Command, Clump>, nullptr},
    {"command", "create_chain", "create_chain", create<Command, CreateChain>, nullptr},
    {"command", "create_crystal", "create_crystal", create<Command, CreateCrystal>, nullptr},
    {"command", "create_packing", "create_packing", create<Command, CreatePacking>, nullptr},
    {"command", "run_for", "run_for", create<Command, RunFor>, nullptr},
    {"command", "material_variables", "material_variables", create<Command, MaterialVariables>,
     nullptr},
};

} // namespace
} // namespace powerdem

extern "C" __attribute__((visibility("default"))) void
powerdem_register_styles(void *lmp, void *handle, void *register_style) {
  for (const auto &style : powerdem::styles) {
    lammpsplugin_t plugin = {LAMMPS_VERSION, style.kind, style.name, style.info,
                             "powerdem",     {},         handle};
    if (style.plain)
      plugin.creator.v1 = style.plain;
    else
      plugin.creator.v2 = style.with_words;
    reinterpret_cast<lammpsplugin_regfunc>(register_style)(&plugin, lmp);
  }
}
