#include "host/words.h"

#include <algorithm>
#include <utility>

namespace powerdem {

Words::Words(LAMMPS *lmp, std::string command, int count, char **words)
    : Words(lmp, std::move(command), std::vector<std::string>(words, words + count)) {}

Words::Words(LAMMPS *lmp, std::string command, std::vector<std::string> words)
    : lmp_(lmp), command_(std::move(command)), words_(std::move(words)) {}

void Words::fail(const std::string &cause) const { powerdem::fail(lmp_, command_ + ": " + cause); }

void Words::check(pdem_status status) const {
  if (status != PDEM_OK) fail(error_.message);
}

bool Words::number_follows() const {
  return !done() && words_[next_].find_first_of("+-.0123456789") == 0;
}

bool Words::next_is(const std::vector<std::string> &any) const {
  return !done() && std::find(any.begin(), any.end(), words_[next_]) != any.end();
}

std::string Words::word(const std::string &what) {
  if (done()) fail(what + " is missing its value");
  return take();
}

double Words::number(const std::string &what, pdem_range range) {
  double value = 0;
  check(pdem_parse_number(what.c_str(), take(), range, &value, &error_));
  return value;
}

long Words::integer(const std::string &what, long low, long high) {
  long value = 0;
  check(pdem_parse_integer(what.c_str(), take(), low, high, &value, &error_));
  return value;
}

Vector Words::vector(const std::string &what) {
  return {number(what + " X", pdem_any), number(what + " Y", pdem_any),
          number(what + " Z", pdem_any)};
}

int Words::type(const std::string &what) {
  if (done() || number_follows()) return static_cast<int>(integer(what, 1, lmp_->atom->ntypes));
  if (!lmp_->atom->labelmapflag)
    fail(what + " must be a type's number or label, not '" + word(what) + "'");
  return utils::expand_type_int(FLERR, word(what), Atom::ATOM, lmp_);
}

std::string Words::choice(const std::string &what, const std::vector<std::string> &allowed) {
  std::string chosen = done() ? "" : take();
  if (std::find(allowed.begin(), allowed.end(), chosen) != allowed.end()) return chosen;
  std::string list = allowed.front();
  for (size_t n = 1; n < allowed.size(); n++)
    list += (n + 1 < allowed.size() ? ", " : " or ") + allowed[n];
  fail(what + " must be " + list +
       (chosen.empty() ? ", and is missing" : ", not '" + chosen + "'"));
}

std::string Words::keyword(const std::vector<std::string> &allowed,
                           const std::set<std::string> &repeatable) {
  std::string key = choice("a keyword", allowed);
  if (!given_.insert(key).second && !repeatable.count(key)) fail(key + " is given twice");
  return key;
}

// The word after material or curve is a name of the user's.
std::vector<std::string>::iterator Words::find(size_t from, const std::vector<std::string> &any) {
  for (size_t n = std::max<size_t>(from, 1); n < words_.size(); n++)
    if (std::count(any.begin(), any.end(), words_[n]) && words_[n - 1] != "material" &&
        words_[n - 1] != "curve")
      return words_.begin() + static_cast<ptrdiff_t>(n);
  return words_.end();
}

bool Words::skip_to(const std::vector<std::string> &any) {
  const auto found = find(next_, any);
  if (found == words_.end()) return false;
  std::rotate(words_.begin() + static_cast<ptrdiff_t>(next_), found, words_.end());
  return true;
}

std::optional<Words> Words::extract(const std::string &keyword, size_t values) {
  const auto found = find(next_ + 2, {keyword});
  if (found == words_.end()) return std::nullopt;
  const auto end = found + std::min(static_cast<ptrdiff_t>(values + 1), words_.end() - found);
  Words own(lmp_, command_, {found + 1, end});
  words_.erase(found, end);
  if (find(next_ + 2, {keyword}) != words_.end()) fail(keyword + " is given twice");
  return own;
}

pdem_spec Words::contact() {
  std::vector<const char *> rest;
  while (!done()) rest.push_back(take());
  pdem_spec spec;
  check(pdem_spec_parse(static_cast<int>(rest.size()), rest.data(), &spec, &error_));
  return spec;
}

} // namespace powerdem
