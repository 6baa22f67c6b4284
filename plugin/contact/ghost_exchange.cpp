#include "contact/ghost_exchange.h"

namespace powerdem {
namespace {

char **fix_words() {
  static char name[] = "GRAN_POWER_EXCHANGE", group[] = "all";
  static char *words[] = {name, group, name};
  return words;
}

} // namespace

GhostExchange::GhostExchange(LAMMPS *lmp) : Fix(lmp, 3, fix_words()) {}

void GhostExchange::to_ghosts(const Message &message) {
  message_ = &message;
  comm->forward_comm(this, message.size);
}

void GhostExchange::to_owners(const Message &message) {
  message_ = &message;
  comm->reverse_comm(this, message.size);
}

int GhostExchange::pack_forward_comm(int n, int *list, double *buffer, int, int *) {
  for (int m = 0; m < n; m++, buffer += message_->size) message_->pack(list[m], buffer);
  return n * message_->size;
}

void GhostExchange::unpack_forward_comm(int n, int first, double *buffer) {
  for (int m = 0; m < n; m++, buffer += message_->size) message_->unpack(first + m, buffer);
}

int GhostExchange::pack_reverse_comm(int n, int first, double *buffer) {
  for (int m = 0; m < n; m++, buffer += message_->size) message_->pack(first + m, buffer);
  return n * message_->size;
}

void GhostExchange::unpack_reverse_comm(int n, int *list, double *buffer) {
  for (int m = 0; m < n; m++, buffer += message_->size) message_->unpack(list[m], buffer);
}

} // namespace powerdem
