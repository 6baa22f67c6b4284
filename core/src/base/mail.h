/* Messages of any length between ranks that know of each other. */
#ifndef POWERDEM_BASE_MAIL_H
#define POWERDEM_BASE_MAIL_H

#include "base/host.h"

typedef struct pdem_mailbox {
  int rank;
  PDEM_ARRAY(double) out, in;
  double out_count, in_count; /* These go ahead. */
} pdem_mailbox;

/* Start from all zeros. */
typedef struct pdem_mail {
  PDEM_ARRAY(pdem_mailbox) boxes;
  size_t open; /* The boxes after these only keep their memory. */
  PDEM_ARRAY(pdem_parcel) parcels;
} pdem_mail;

/* Opens one more box, and returns its number. It may be this rank's own. */
int pdem_mail_open(pdem_mail *mail, const pdem_host *host, int rank);

void pdem_mail_put(pdem_mail *mail, const pdem_host *host, int box, const double *values,
                   size_t count);

/* Sends what has been put, and fills each box's in. Every rank calls this. */
void pdem_mail_deliver(pdem_mail *mail, const pdem_host *host);

void pdem_mail_free(pdem_mail *mail);

#endif
