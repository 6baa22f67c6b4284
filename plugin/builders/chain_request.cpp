#include "builders/chain_request.h"

namespace powerdem {

ChainRequest::ChainRequest(Words &words)
    : name(read_name(words)), count(words.integer("N, the number of beads,", 1, max_beads)) {
  while (!words.done())
    read(words.keyword({"bead", "from", "along", "defect", "taper", "gap", "density", "preload",
                        "start", "end", "wall", "striker", "append", "gravity", "bend", "scatter",
                        "resonator"},
                       {"bead", "defect", "density", "bend"}),
         words);
  check(words);
  const double size = length(direction.data());
  for (double &component : direction) component /= size;
  check_bends(words);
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
  if (key == "bend") {
    const long position = words.integer("bend POSITION", 2, count - 1);
    if (!bends.emplace(position - 1, words.vector(key)).second)
      words.fail(format("bend %ld is given twice", position));
  }
  if (key == "density") read_density(words, densities);
  if (key == "scatter") scatter.read(words);
  if (key == "resonator") {
    resonator_mass = words.number("resonator MASS", {1e-60, 1e60, false, false});
    resonator_frequency = words.number("resonator HERTZ", {1e-30, 1e30, false, false});
  }
  if (key == "gravity") gravity = words.number(key, pdem_any);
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
  for (const char *key : {"from", "along", "preload", "start", "striker", "gravity", "bend"})
    if (append && words.given(key))
      words.fail(std::string(key) + " conflicts with append, which continues the chain as it is");
  if (gravity != 0 && (gravity > 0 ? end : start) != "wall")
    words.fail(
        format("gravity %g needs '%s wall' to stand on", gravity, gravity > 0 ? "end" : "start"));
  if (gravity != 0 && (gap > 0 || !bends.empty()))
    words.fail("gravity conflicts with gap and bend");
  if (gravity != 0 && resonator_mass > 0)
    words.fail("gravity conflicts with resonator, whose mass has no weight");
  for (const Section &section : pattern)
    scatter.check(words, section.bead.radius *
                             std::fmin(1, std::pow(1 - taper, static_cast<double>(count - 1))));
  if (striker && count < 2) words.fail("striker needs a second bead to strike");
  if (words.given("wall") && start != "wall" && end != "wall")
    words.fail("wall describes the walls of 'start wall' or 'end wall', and there is none");
}

void ChainRequest::check_bends(const Words &words) const {
  Vector before = direction;
  for (const auto &[n, after] : bends) {
    const double sizes = length(before.data()) * length(after.data());
    if (!std::isnormal(sizes) || dot(before.data(), after.data()) < -1e-9 * sizes)
      words.fail(
          format("bend %ld needs a direction that turns the chain by at most 90 degrees", n + 1));
    if (striker && n < 2) words.fail("bend 2 conflicts with striker, which hits that bead");
    before = after;
  }
}

bool ChainRequest::is_planar() const {
  return direction[2] == 0 && origin[2] == 0 &&
         std::all_of(bends.begin(), bends.end(),
                     [](const auto &bend) { return bend.second[2] == 0; });
}

Bead ChainRequest::bead(long n) const {
  if (const auto defect = defects.find(n); defect != defects.end()) return defect->second;
  auto section = pattern.begin();
  for (long rest = n % period_; rest >= section->count; ++section) rest -= section->count;
  return {section->bead.type, section->bead.radius * std::pow(1 - taper, static_cast<double>(n)) +
                                  (striker && n == 0 ? 0 : scatter(n))};
}

} // namespace powerdem
