#include "host/core_host.h"

namespace powerdem {

char **messenger_words() {
  static char name[] = "GRAN_POWER_EXCHANGE", group[] = "all";
  static char *words[] = {name, group, name};
  return words;
}

namespace {

CoreHost &host_of(void *context) { return *static_cast<CoreHost *>(context); }

void trade(MPI_Comm world, const pdem_parcel *parcels, size_t count) {
  std::vector<MPI_Request> requests;
  requests.reserve(2 * count);
  for (const pdem_parcel *parcel = parcels; parcel < parcels + count; parcel++) {
    if (parcel->in_count > 0)
      MPI_Irecv(parcel->in, static_cast<int>(parcel->in_count), MPI_DOUBLE, parcel->rank, 0, world,
                &requests.emplace_back());
    if (parcel->out_count > 0)
      MPI_Isend(parcel->out, static_cast<int>(parcel->out_count), MPI_DOUBLE, parcel->rank, 0,
                world, &requests.emplace_back());
  }
  MPI_Waitall(static_cast<int>(requests.size()), requests.data(), MPI_STATUS_IGNORE);
}

} // namespace

CoreHost::CoreHost(LAMMPS *lmp) : Fix(lmp, 3, messenger_words()) {
  host_.context = this;
  host_.rank = comm->me;
  host_.ranks = comm->nprocs;
  host_.to_ghosts = [](void *context, const pdem_message *message) {
    CoreHost &self = host_of(context);
    self.message_ = message;
    self.comm->forward_comm(&self, message->size);
  };
  host_.to_owners = [](void *context, const pdem_message *message) {
    CoreHost &self = host_of(context);
    self.message_ = message;
    self.comm->reverse_comm(&self, message->size);
  };
  host_.reduce = [](void *context, double *values, size_t count, pdem_reduction how) {
    reduce(host_of(context).lmp, values, count,
           how == PDEM_SUM   ? MPI_SUM
           : how == PDEM_MIN ? MPI_MIN
                             : MPI_MAX);
  };
  host_.broadcast = [](void *context, void *bytes, size_t size, int from) {
    MPI_Bcast(bytes, static_cast<int>(size), MPI_CHAR, from, host_of(context).world);
  };
  host_.trade = [](void *context, const pdem_parcel *parcels, size_t count) {
    trade(host_of(context).world, parcels, count);
  };
  host_.warn = [](void *context, const char *message) { warn(host_of(context).lmp, message); };
  host_.fail = [](void *context, const char *message) { fail_here(host_of(context).lmp, message); };
}

int CoreHost::pack_forward_comm(int n, int *list, double *buffer, int, int *) {
  for (int m = 0; m < n; m++, buffer += message_->size)
    message_->pack(message_->context, list[m], buffer);
  return n * message_->size;
}

void CoreHost::unpack_forward_comm(int n, int first, double *buffer) {
  for (int m = 0; m < n; m++, buffer += message_->size)
    message_->unpack(message_->context, first + m, buffer);
}

int CoreHost::pack_reverse_comm(int n, int first, double *buffer) {
  for (int m = 0; m < n; m++, buffer += message_->size)
    message_->pack(message_->context, first + m, buffer);
  return n * message_->size;
}

void CoreHost::unpack_reverse_comm(int n, int *list, double *buffer) {
  for (int m = 0; m < n; m++, buffer += message_->size)
    message_->unpack(message_->context, list[m], buffer);
}

} // namespace powerdem
