#include "host/files.h"

#include <fstream>
#include <mutex>
#include <set>

namespace powerdem {
namespace {

std::set<const FileClaim *> claims;
std::mutex claims_guard; // A program may run several LAMMPS in threads.

} // namespace

FileClaim::FileClaim(const std::string &name, std::string use) : use_(std::move(use)) {
  std::error_code ignored;
  path_ = std::filesystem::absolute(name, ignored);
  const std::lock_guard<std::mutex> lock(claims_guard);
  claims.insert(this);
}

FileClaim::~FileClaim() {
  const std::lock_guard<std::mutex> lock(claims_guard);
  claims.erase(this);
}

std::string FileClaim::objection(const std::string &name, const std::vector<std::string> &openings,
                                 const FileClaim *own) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(name, ignored)) return "";
  const std::string advice = ". Choose another name";
  const std::lock_guard<std::mutex> lock(claims_guard);
  for (const FileClaim *claim : claims)
    if (claim != own && std::filesystem::equivalent(claim->path_, name, ignored))
      return "it is " + claim->use_ + advice;
  for (const std::string &opening : openings) {
    std::string start(opening.size(), ' ');
    std::ifstream file(name, std::ios::binary);
    start.resize(file.read(start.data(), static_cast<std::streamsize>(start.size())).gcount());
    if (opening.rfind(start, 0) == 0) return "";
  }
  return "it exists, and is no earlier output of this kind" + advice + ", or delete it";
}

} // namespace powerdem
