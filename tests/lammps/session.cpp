#include "session.h"

#include "support/shim.h"

namespace {

struct Finalizer : testing::Environment {
  void TearDown() override { shim_finalize(); }
};

const auto *const finalizer = testing::AddGlobalTestEnvironment(new Finalizer);

} // namespace

Lammps::Lammps(const std::string &deck) : handle_(shim_open("log.test")) {
  try {
    run("echo none\n" + load_plugin + deck);
  } catch (...) {
    shim_close(handle_);
    throw;
  }
}

Lammps::~Lammps() { shim_close(handle_); }

Lammps &Lammps::run(const std::string &commands) {
  char message[4096] = "";
  if (shim_commands(handle_, commands.c_str(), message, sizeof message)) {
    // LAMMPS appends the command, whose words must not pass for the cause.
    const std::string whole = message;
    throw std::runtime_error(whole.substr(0, whole.find("\nLast ")));
  }
  return *this;
}

double Lammps::evaluate(const std::string &formula) {
  run("variable formula equal $(" + formula + ":%.17g)");
  return shim_variable(handle_, "formula");
}

Rows Lammps::vectors(const std::string &name) {
  const int count = shim_vectors(handle_, name.c_str(), nullptr, 0);
  std::vector<double> flat(3 * static_cast<size_t>(count));
  shim_vectors(handle_, name.c_str(), flat.data(), count);
  Rows rows;
  for (auto at = flat.begin(); at != flat.end(); at += 3) rows.emplace_back(at, at + 3);
  return rows;
}

std::string Lammps::log() {
  run("log log.test append");
  return read_file("log.test");
}
