#include "bridge/fix_restart_rows.h"

#include <memory>
#include <unordered_map>
#include <utility>

#include "command.h"
#include "exceptions.h"
#include "host/internals.h"
#include "memory.h"

namespace powerdem {
namespace {

const char *const command_names[] = {"displace_atoms", "change_box", "create_atoms", "replicate"};

// LAMMPS asks for the size of a particle's message before the width of the rows is known. Room that
// is not used is never touched, and so takes no memory.
constexpr int widest_row = 1 << 22;

template <size_t Index> class StandIn : public Command {
public:
  using Command::Command;

  static Command *create(LAMMPS *lmp) { return new StandIn(lmp); }

  void command(int narg, char **arg) override {
    FixRestartRows::run_command(lmp, command_names[Index], narg, arg);
  }
};

const Input::CommandCreator stand_ins[] = {StandIn<0>::create, StandIn<1>::create,
                                           StandIn<2>::create, StandIn<3>::create};

// Gives a variable a value until the end of a scope, which an error may bring.
class Temporary {
public:
  Temporary(int &variable, int value)
      : variable_(variable), before_(std::exchange(variable, value)) {}
  ~Temporary() { variable_ = before_; }
  Temporary(const Temporary &) = delete;
  Temporary &operator=(const Temporary &) = delete;

private:
  int &variable_, before_;
};

// What a new or moved particle means for a stock fix's records is not ours to say.
bool rows_are_ours(const Modify &modify) {
  const std::vector<std::string> styles = styles_with_restart_rows(modify);
  return std::all_of(styles.begin(), styles.end(), [](const std::string &style) {
    return style == "GRAN_POWER_CONTACTS" || style == "GRAN_POWER_GRAIN_LEDGER" ||
           style == "GRAN_POWER_RESONATORS" || style == "wall/gran/power";
  });
}

// Each copy gets the row of its original. A row names its particle and its partners by their IDs in
// the file, so springs find their partners among the copies. rows holds an ID before each row.
void give_rows_to_copies(LAMMPS *lmp, const std::vector<double> &rows, int width, tagint highest) {
  Atom *atom = lmp->atom;
  atom->nextra_store = width;
  lmp->memory->grow(atom->extra, atom->nmax, width, "atom:extra");
  std::unordered_multimap<tagint, int> copies;
  for (int i = 0; i < atom->nlocal; i++) copies.emplace((atom->tag[i] - 1) % highest + 1, i);
  for (int rank = 0; rank < lmp->comm->nprocs; rank++) {
    std::string bytes(reinterpret_cast<const char *>(rows.data()), rows.size() * sizeof(double));
    broadcast(lmp, bytes, rank);
    const auto *row = reinterpret_cast<const double *>(bytes.data());
    for (const double *end = row + bytes.size() / sizeof(double); row < end; row += 1 + width)
      for (auto [copy, last] = copies.equal_range(static_cast<tagint>(*row)); copy != last; ++copy)
        std::copy_n(row + 1, width, atom->extra[copy->second]);
  }
}

// replicate makes a new Atom, and refuses while any fix follows the particles.
void replicate_with_rows(LAMMPS *lmp, Command &replicate, int narg, char **arg) {
  const int width = std::exchange(lmp->atom->nextra_store, 0);
  const tagint highest = highest_id(lmp);
  std::vector<double> rows;
  for (int i = 0; width > 0 && i < lmp->atom->nlocal; i++) {
    rows.push_back(static_cast<double>(lmp->atom->tag[i]));
    rows.insert(rows.end(), lmp->atom->extra[i], lmp->atom->extra[i] + width);
  }
  const RestartSource source = restart_source(lmp);
  remove_fix(lmp, FixRestartRows::style_name);
  const auto put_back = [&] {
    if (width > 0) give_rows_to_copies(lmp, rows, width, highest);
    FixRestartRows::add(lmp, source);
  };
  try {
    replicate.command(narg, arg);
  } catch (const LAMMPSAbortException &) {
    throw; // one rank is alone with it
  } catch (const LAMMPSException &) {
    put_back(); // a program that drives LAMMPS may go on
    throw;
  }
  put_back();
}

} // namespace

FixRestartRows::FixRestartRows(LAMMPS *lmp, int narg, char **arg) : Fix(lmp, narg, arg) {
  create_attribute = 1;
  maxexchange = 2 * widest_row; // The second half is for the other fixes.
  atom->add_callback(Atom::GROW);
  for (size_t n = 0; n < std::size(command_names); n++)
    commands_[command_names[n]] =
        std::exchange((*input->command_map)[command_names[n]], stand_ins[n]);
}

void FixRestartRows::add(LAMMPS *lmp, const RestartSource &source) {
  dynamic_cast<RestartSource &>(*add_internal_fix(lmp, style_name)) = source;
}

FixRestartRows::~FixRestartRows() { retire(); }

// The pair style deletes this fix at its first init. If the deck has replaced that style, the fix
// stays on, idle.
void FixRestartRows::retire() {
  if (commands_.empty()) return;
  maxexchange = 0;
  atom->delete_callback(id, Atom::GROW);
  for (const auto &[name, creator] : std::exchange(commands_, {}))
    (*input->command_map)[name] = creator;
}

void FixRestartRows::run_command(LAMMPS *lmp, const std::string &name, int narg, char **arg) {
  FixRestartRows &fix = *fixes_of<FixRestartRows>(lmp).at(0);
  const std::unique_ptr<Command> command(fix.commands_.at(name)(lmp));
  const bool ours = rows_are_ours(*lmp->modify);
  if (name == "replicate" && ours) return replicate_with_rows(lmp, *command, narg, arg);
  int &records = lmp->modify->nfix_restart_peratom;
  const Temporary allowed(records, ours ? 0 : records);
  command->command(narg, arg);
}

void FixRestartRows::grow_arrays(int nmax) {
  if (atom->nextra_store) memory->grow(atom->extra, nmax, atom->nextra_store, "atom:extra");
}

void FixRestartRows::copy_arrays(int i, int j, int /*delflag*/) {
  if (atom->nextra_store && i != j) std::copy_n(atom->extra[i], atom->nextra_store, atom->extra[j]);
}

// A row of zeros reads as records with nothing in them.
void FixRestartRows::set_arrays(int i) {
  if (atom->nextra_store) std::fill_n(atom->extra[i], atom->nextra_store, 0.0);
}

int FixRestartRows::pack_exchange(int i, double *buffer) {
  if (atom->nextra_store > widest_row)
    fail_here(lmp, format("gran/power: a particle of %s has more than %d numbers of history, too "
                          "many to move before the first run. Put 'run 0' before this command",
                          file_name.c_str(), widest_row));
  if (atom->nextra_store) std::copy_n(atom->extra[i], atom->nextra_store, buffer);
  return atom->nextra_store;
}

int FixRestartRows::unpack_exchange(int i, double *buffer) {
  if (atom->nextra_store) std::copy_n(buffer, atom->nextra_store, atom->extra[i]);
  return atom->nextra_store;
}

} // namespace powerdem
