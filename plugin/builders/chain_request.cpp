#include "builders/chain_request.h"

namespace powerdem {
namespace {

ChainRequest::Bead read_bead(const std::string &key, Words &words) {
  return {words.type(key + " TYPE"), words.number(key + " DIAMETER", pdem_positive) / 2};
}

} // namespace

ChainRequest::ChainRequest(Words &words)
    : name(words.word("NAME")), count(words.integer("N, the number of beads,", 1, max_beads)) {
  if (!utils::is_id(name) || std::isdigit(static_cast<unsigned char>(name[0])))
    words.fail("NAME comes first, and is a letter, then letters, digits or _, not '" + name + "'");
  while (!words.done())
    read(words.keyword({"bead", "from", "along", "defect", "taper", "gap", "density", "preload",
                        "start", "end", "wall", "striker", "append"},
                       {"bead", "defect", "density"}),
         words);
  check(words);
  const double size = length(direction.data());
  for (double &component : direction) component /= size;
}

void ChainRequest::read(const std::string &key, Words &words) {
  if (key == "bead") {
    const Bead one = read_bead(key, words);
    pattern.push_back(
        {one, words.number_follows() ? words.integer("bead COUNT", 1, max_beads) : 1});
    period_ += pattern.back().count;
  }
  if (key == "defect") {
    const long position = words.integer("defect POSITION", 1, count);
    if (!defects.emplace(position - 1, read_bead(key, words)).second)
      words.fail(format("defect %ld is given twice", position));
  }
  if (key == "density") {
    const int type = words.type("density TYPE");
    if (!densities.emplace(type, words.number("density", pdem_positive)).second)
      words.fail(format("density %d is given twice", type));
  }
  if (key == "from") origin = words.vector(key);
  if (key == "along") direction = words.vector(key);
  if (key == "taper") taper = words.number(key, {-1, 1, false, true});
  if (key == "gap") gap = words.number(key, pdem_non_negative);
  if (key == "preload") preload = words.number(key, pdem_non_negative);
  if (key == "start") start = words.choice(key, {"free", "wall", "load"});
  if (key == "end") end = words.choice(key, {"free", "wall", "load"});
  if (key == "wall") wall = words.word(key);
  if (key == "striker") striker_speed = words.number(key, pdem_any);
  striker = words.given("striker");
  append = words.given("append");
}

void ChainRequest::check(const Words &words) const {
  if (pattern.empty()) words.fail("give at least one 'bead TYPE DIAMETER'");
  if (!std::isnormal(length(direction.data()))) words.fail("along must not be 0 0 0");
  for (const char *key : {"from", "along", "preload", "start", "striker"})
    if (append && words.given(key))
      words.fail(std::string(key) + " conflicts with append, which continues the chain as it is");
  if (striker && start == "wall") words.fail("striker conflicts with start wall");
  if (striker && count < 2) words.fail("striker needs a second bead to strike");
  if (words.given("wall") && start != "wall" && end != "wall")
    words.fail("wall describes the walls of 'start wall' or 'end wall', and there is none");
}

ChainRequest::Bead ChainRequest::bead(long n) const {
  if (const auto defect = defects.find(n); defect != defects.end()) return defect->second;
  auto section = pattern.begin();
  for (long rest = n % period_; rest >= section->count; ++section) rest -= section->count;
  return {section->bead.type, section->bead.radius * std::pow(1 - taper, static_cast<double>(n))};
}

} // namespace powerdem
