#include "process.h"

#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>

namespace fs = std::filesystem;

Scratch::Scratch()
    : previous_(fs::current_path()), folder_(fs::temp_directory_path() / "powerdem-XXXXXX") {
  if (!mkdtemp(folder_.data())) throw std::runtime_error("cannot make " + folder_);
  fs::current_path(folder_);
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::current_path(previous_, ignored);
  fs::remove_all(folder_, ignored);
}

std::string read_file(const std::string &path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  return {std::istreambuf_iterator<char>(file), {}};
}

void write_file(const std::string &path, const std::string &contents) {
  std::ofstream(path, std::ios::binary) << contents;
}

int occurrences(const std::string &text, const std::string &words) {
  int found = 0;
  for (size_t at = text.find(words); at != std::string::npos; at = text.find(words, at + 1))
    found++;
  return found;
}

int Outcome::count(const std::string &words) const { return occurrences(output, words); }

double Outcome::value(const std::string &name) const {
  for (const std::string mark : {" =", ":"})
    if (const size_t at = output.rfind(name + mark); at != std::string::npos)
      return std::stod(output.substr(at + name.size() + mark.size()));
  throw std::runtime_error("no '" + name + "' in:\n" + output);
}

Outcome shell(const std::string &command) {
  write_file("command.sh", command);
  const int status = std::system("timeout 1200 bash -e command.sh >command.out 2>&1 </dev/null");
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file("command.out")};
}

Outcome try_deck(const std::string &deck, int ranks, const std::string &plugins) {
  write_file("in.deck", deck);
  // MPI in this process has left variables that a second mpiexec would take for its own.
  return shell(
      text("unset ${!PMIX_@} ${!OMPI_MCA_ess@} ${!OMPI_MCA_orte@} ${!ORTE_@} OMPI_MCA_pmix\n",
           "LAMMPS_PLUGIN_PATH='", plugins.empty() ? BUILD_DIR "/lib" : plugins,
           "' '" SOURCE_DIR "/examples/launch' ", ranks,
           " env LD_PRELOAD=\"${LMP_PRELOAD:-}\" '" BUILD_DIR "/bin/lmp' -nocite -in in.deck"));
}

Outcome run_deck(const std::string &deck, int ranks) {
  Outcome outcome = try_deck(deck, ranks);
  const size_t length = outcome.output.size(), shown = std::min<size_t>(length, 3000);
  if (outcome.status != 0) throw std::runtime_error(outcome.output.substr(length - shown));
  return outcome;
}

Rows read_rows(const std::string &path, int skipped) {
  Rows rows;
  for (std::string line : split(read_file(path), '\n')) {
    if (skipped-- > 0 || line[0] == '#') continue;
    std::replace(line.begin(), line.end(), ',', ' ');
    rows.emplace_back();
    for (const std::string &word : split(line))
      rows.back().push_back(std::strtod(word.c_str(), nullptr));
  }
  return rows;
}

Rows final_state(const std::string &deck, int ranks, const std::string &columns) {
  run_deck(deck + "\nwrite_dump all custom state " + columns +
               " modify sort id format float %.17g\n",
           ranks);
  return read_rows("state", 9);
}

double difference(const Rows &a, const Rows &b) {
  if (a.empty() || a.size() != b.size()) return INFINITY;
  double worst = 0;
  for (size_t column = 0; column < a[0].size(); column++) {
    double scale = 0, gap = 0;
    for (size_t n = 0; n < a.size(); n++) {
      if (!std::isfinite(a[n][column] + b[n][column])) return INFINITY;
      scale = std::fmax(scale, std::fabs(a[n][column]));
      gap = std::fmax(gap, std::fabs(a[n][column] - b[n][column]));
    }
    if (gap > 0) worst = std::fmax(worst, gap / scale);
  }
  return worst;
}
