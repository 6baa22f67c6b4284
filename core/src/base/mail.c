#include "base/mail.h"

#include <stdlib.h>

int pdem_mail_open(pdem_mail *mail, const pdem_host *host, int rank) {
  if (mail->open == mail->boxes.count) RESIZE(host, mail->boxes, mail->open + 1);
  mail->boxes.at[mail->open].rank = rank;
  return (int)mail->open++;
}

void pdem_mail_put(pdem_mail *mail, const pdem_host *host, int box, const double *values,
                   size_t count) {
  pdem_mailbox *to = &mail->boxes.at[box];
  RESERVE(host, to->out, to->out.count + count);
  memcpy(to->out.at + to->out.count, values, count * sizeof *values);
  to->out.count += count;
}

static void pack(pdem_mail *mail, const pdem_host *host, pdem_parcel parcel) {
  if (parcel.rank != host->rank)
    *APPEND(host, mail->parcels) = parcel;
  else if (parcel.out_count > 0)
    memcpy(parcel.in, parcel.out, parcel.out_count * sizeof(double));
}

static void send_parcels(pdem_mail *mail, const pdem_host *host) {
  if (mail->parcels.count > 0) host->trade(host->context, mail->parcels.at, mail->parcels.count);
  mail->parcels.count = 0;
}

void pdem_mail_deliver(pdem_mail *mail, const pdem_host *host) {
  for (size_t n = 0; n < mail->open; n++) {
    pdem_mailbox *box = &mail->boxes.at[n];
    box->out_count = (double)box->out.count;
    pack(mail, host, (pdem_parcel){box->rank, &box->out_count, &box->in_count, 1, 1});
  }
  send_parcels(mail, host);
  for (size_t n = 0; n < mail->open; n++) {
    pdem_mailbox *box = &mail->boxes.at[n];
    RESIZE(host, box->in, box->in_count);
    pack(mail, host,
         (pdem_parcel){box->rank, box->out.at, box->in.at, box->out.count, box->in.count});
    box->out.count = 0;
  }
  send_parcels(mail, host);
}

void pdem_mail_free(pdem_mail *mail) {
  for (size_t n = 0; n < mail->boxes.count; n++) {
    free(mail->boxes.at[n].out.at);
    free(mail->boxes.at[n].in.at);
  }
  free(mail->boxes.at);
  free(mail->parcels.at);
}
