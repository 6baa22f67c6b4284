#include "host/internals.h"

#include "GRANULAR/fix_wall_gran.h"
#include "fix_ave_atom.h"
#include "fix_ave_chunk.h"
#include "fix_ave_grid.h"
#include "fix_ave_histo.h"
#include "fix_ave_time.h"
#include "fix_deposit.h"
#include "fix_move.h"
#include "fix_setforce.h"
#include "input.h"
#include "min.h"
#include "region.h"
#include "variable.h"

namespace powerdem {

// An explicit instantiation may name a private member. So after EXPOSE(Class, member),
// get<Class_member>(object) reads it, and a member that LAMMPS renames stops the build.
template <class Tag, auto Member> struct Exposed {
  friend auto exposed(Tag /*tag*/) { return Member; }
};

// NOLINTBEGIN(bugprone-macro-parentheses)
#define EXPOSE(Class, member)                                                                      \
  struct Class##_##member {                                                                        \
    using Owner = Class;                                                                           \
    friend auto exposed(Class##_##member);                                                         \
  };                                                                                               \
  template struct Exposed<Class##_##member, &Class::member>
// NOLINTEND(bugprone-macro-parentheses)

// clang-format off
EXPOSE(FixMove, mstyle);
EXPOSE(FixMove, vxflag); EXPOSE(FixMove, vyflag); EXPOSE(FixMove, vzflag);
EXPOSE(FixMove, axflag); EXPOSE(FixMove, ayflag); EXPOSE(FixMove, azflag);
EXPOSE(FixMove, xvarstr); EXPOSE(FixMove, yvarstr); EXPOSE(FixMove, zvarstr);
EXPOSE(FixMove, vxvarstr); EXPOSE(FixMove, vyvarstr); EXPOSE(FixMove, vzvarstr);
EXPOSE(FixSetForce, xstr); EXPOSE(FixSetForce, ystr); EXPOSE(FixSetForce, zstr);
EXPOSE(FixSetForce, xstyle); EXPOSE(FixSetForce, ystyle); EXPOSE(FixSetForce, zstyle);
EXPOSE(FixSetForce, idregion);
EXPOSE(Comm, multi_reduce);
EXPOSE(Min, dmax);
EXPOSE(FixDeposit, rateflag);
EXPOSE(FixWallGran, wiggle);
EXPOSE(FixAveTime, nrepeat); EXPOSE(FixAveTime, ave); EXPOSE(FixAveTime, values);
EXPOSE(FixAveChunk, nrepeat); EXPOSE(FixAveChunk, ave); EXPOSE(FixAveChunk, values);
EXPOSE(FixAveHisto, nrepeat); EXPOSE(FixAveHisto, ave); EXPOSE(FixAveHisto, values);
EXPOSE(FixAveAtom, nrepeat); EXPOSE(FixAveAtom, values);
EXPOSE(FixAveGrid, nrepeat); EXPOSE(FixAveGrid, aveflag);
EXPOSE(Region, xstr); EXPOSE(Region, ystr); EXPOSE(Region, zstr); EXPOSE(Region, tstr);
#ifdef KNOWN_VARIABLE_TABLE
EXPOSE(Variable, maxvar); EXPOSE(Variable, grow); EXPOSE(Variable, style); EXPOSE(Variable, num);
EXPOSE(Variable, which); EXPOSE(Variable, pad); EXPOSE(Variable, data);
#endif
// clang-format on

namespace {

template <class Tag, class Object> const auto &get(const Object &object) {
  return static_cast<const typename Tag::Owner &>(object).*exposed(Tag{});
}

// fix move's own numbering.
enum MoveStyle { LINEAR, WIGGLE, ROTATE, VARIABLE };

[[maybe_unused]] constexpr int value_length = 64; // of a variable's value as text

bool every_axis(const Axes &axes, int dimension) {
  return axes[0] && axes[1] && (axes[2] || dimension == 2);
}

Axes displaced_axes(const Fix &move) {
  return {get<FixMove_xvarstr>(move) != nullptr, get<FixMove_yvarstr>(move) != nullptr,
          get<FixMove_zvarstr>(move) != nullptr};
}

Axes driven_axes(const Fix &move) {
  return {get<FixMove_vxvarstr>(move) != nullptr, get<FixMove_vyvarstr>(move) != nullptr,
          get<FixMove_vzvarstr>(move) != nullptr};
}

template <class Values> std::vector<std::string> ids_of(const Values &values) {
  std::vector<std::string> ids;
  ids.reserve(values.size());
  for (const auto &value : values) ids.push_back(value.id);
  return ids;
}

} // namespace

bool moves_every_axis(const Fix &fix, int dimension) {
  if (!has_style(fix, "^move")) return false;
  const int style = get<FixMove_mstyle>(fix);
  if (style == LINEAR)
    return every_axis({get<FixMove_vxflag>(fix) != 0, get<FixMove_vyflag>(fix) != 0,
                       get<FixMove_vzflag>(fix) != 0},
                      dimension);
  if (style == WIGGLE)
    return every_axis({get<FixMove_axflag>(fix) != 0, get<FixMove_ayflag>(fix) != 0,
                       get<FixMove_azflag>(fix) != 0},
                      dimension);
  if (style != VARIABLE) return true;
  const Axes x = displaced_axes(fix), v = driven_axes(fix);
  return every_axis({x[0] || v[0], x[1] || v[1], x[2] || v[2]}, dimension);
}

Axes axes_without_velocity(const Fix &fix) {
  if (!has_style(fix, "^move") || get<FixMove_mstyle>(fix) != VARIABLE) return {};
  const Axes x = displaced_axes(fix), v = driven_axes(fix);
  return {x[0] && !v[0], x[1] && !v[1], x[2] && !v[2]};
}

// A style of 0 stands for NULL.
bool sets_every_force(const Fix &fix, int dimension) {
  if (!has_style(fix, "^setforce") || get<FixSetForce_idregion>(fix)) return false;
  return every_axis({!get<FixSetForce_xstr>(fix) && get<FixSetForce_xstyle>(fix) != 0,
                     !get<FixSetForce_ystr>(fix) && get<FixSetForce_ystyle>(fix) != 0,
                     !get<FixSetForce_zstr>(fix) && get<FixSetForce_zstyle>(fix) != 0},
                    dimension);
}

std::string keyword_that_counts_steps(const Fix &fix) {
  if (has_style(fix, "^deposit") && get<FixDeposit_rateflag>(fix)) return "rate";
  if (has_style(fix, "^wall/gran$") && get<FixWallGran_wiggle>(fix)) return "wiggle";
  return "";
}

// An ave of 0 stands for 'ave one'.
std::optional<std::vector<std::string>> averaged_inputs(const Fix &fix) {
  const auto is_average = [](int samples, int ave) { return samples > 1 || ave != 0; };
  if (has_style(fix, "^ave/time") &&
      is_average(get<FixAveTime_nrepeat>(fix), get<FixAveTime_ave>(fix)))
    return ids_of(get<FixAveTime_values>(fix));
  if (has_style(fix, "^ave/chunk") &&
      is_average(get<FixAveChunk_nrepeat>(fix), get<FixAveChunk_ave>(fix)))
    return ids_of(get<FixAveChunk_values>(fix));
  if (has_style(fix, "^ave/atom") && is_average(get<FixAveAtom_nrepeat>(fix), 0))
    return ids_of(get<FixAveAtom_values>(fix));
  if (has_style(fix, "^ave/histo") &&
      is_average(get<FixAveHisto_nrepeat>(fix), get<FixAveHisto_ave>(fix)))
    return ids_of(get<FixAveHisto_values>(fix));
  if (has_style(fix, "^ave/grid") &&
      is_average(get<FixAveGrid_nrepeat>(fix), get<FixAveGrid_aveflag>(fix)))
    return std::vector<std::string>{};
  return std::nullopt;
}

double longest_move(const Min &minimizer) { return get<Min_dmax>(minimizer); }

bool has_reduced_ghosts(const Comm &comm) { return get<Comm_multi_reduce>(comm) != 0; }

void set_variables(LAMMPS *lmp, const std::string &prefix,
                   const std::vector<std::pair<std::string, double>> &by_suffix,
                   [[maybe_unused]] bool are_new) {
#ifdef KNOWN_VARIABLE_TABLE
  Variable &all = *lmp->input->variable;
  if (are_new && utils::is_id(prefix)) {
    for (const auto &[suffix, value] : by_suffix) {
      if (all.nvar == get<Variable_maxvar>(all)) (all.*exposed(Variable_grow{}))();
      const int n = all.nvar++;
      all.names[n] = utils::strdup(prefix + suffix);
      get<Variable_style>(all)[n] = Variable::EQUAL;
      get<Variable_which>(all)[n] = get<Variable_pad>(all)[n] = 0;
      get<Variable_num>(all)[n] = 2; // the formula, and room for the text of its value
      char **texts = get<Variable_data>(all)[n] = new char *[2];
      texts[0] = utils::strdup(format("%.17g", value));
      texts[1] = new char[value_length]();
    }
    return;
  }
#endif
  for (const auto &[suffix, value] : by_suffix) set_variable(lmp, prefix + suffix, value);
}

std::vector<std::string> motion_variables(const Region &region) {
  std::vector<std::string> names;
  for (const char *name : {get<Region_xstr>(region), get<Region_ystr>(region),
                           get<Region_zstr>(region), get<Region_tstr>(region)})
    if (name) names.emplace_back(name);
  return names;
}

} // namespace powerdem
