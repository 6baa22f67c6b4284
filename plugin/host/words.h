// Reading a command's words, with errors that name the command and the word.
#pragma once

#include <optional>
#include <set>

#include "base/number.h"
#include "host/host.h"
#include "powerdem/spec.h"

namespace powerdem {

class Words {
public:
  Words(LAMMPS *lmp, std::string command, int count, char **words);
  Words(LAMMPS *lmp, std::string command, std::vector<std::string> words);

  const std::string &command() const { return command_; }
  bool done() const { return next_ >= words_.size(); }
  bool number_follows() const;
  bool next_is(const std::vector<std::string> &any) const;

  // The next word, which is the value of what.
  std::string word(const std::string &what);
  double number(const std::string &what, pdem_range range);
  long integer(const std::string &what, long low, long high);
  Vector vector(const std::string &what);

  // A type's number or label.
  int type(const std::string &what);

  // The next word, which must be one of allowed.
  std::string choice(const std::string &what, const std::vector<std::string> &allowed);

  // The next keyword. Only those in repeatable may be given twice.
  std::string keyword(const std::vector<std::string> &allowed,
                      const std::set<std::string> &repeatable = {});
  bool given(const std::string &keyword) const { return given_.count(keyword) != 0; }

  // Puts off the words before the next of these keywords until the end. Returns whether there is
  // one.
  bool skip_to(const std::vector<std::string> &any);

  // Takes a keyword and this many values out of the remaining words, wherever they stand after
  // the next two, of which the second may be a name of the user's.
  std::optional<Words> extract(const std::string &keyword, size_t values);

  // All the remaining words, as contact keywords.
  pdem_spec contact();

  [[noreturn]] void fail(const std::string &cause) const;

  // Fails with the message in error() unless status is PDEM_OK.
  void check(pdem_status status) const;
  pdem_error *error() { return &error_; }

private:
  std::vector<std::string>::iterator find(size_t from, const std::vector<std::string> &any);
  const char *take() { return done() ? nullptr : words_[next_++].c_str(); }

  LAMMPS *lmp_;
  std::string command_;
  std::vector<std::string> words_;
  size_t next_ = 0;
  std::set<std::string> given_;
  pdem_error error_{};
};

} // namespace powerdem
