/* Work that the layer leaves in the session folder, for the command's keeper to do beside the application. An order is
 * a JSON object with byte strings, in a file that is named for a key. One that is lost costs only time. */
#ifndef CLPAD_PROTOCOL_ORDERS_H
#define CLPAD_PROTOCOL_ORDERS_H

#include "base/hash.h"
#include "base/json.h"

/* "device" is what clpad_name_device gives. */
typedef enum {
    /* Cache the plans of a source's kernels: {"request": one for the front end, "others": [the fields to change in it
     * for each further kernel]}. */
    CLPAD_ORDER_PLANS,
    /* Cache a twin's binary: {"device", "source", "options"}. */
    CLPAD_ORDER_BINARY,
    /* Put a twin into the driver's cache: the same; or for a stand-in, {"device", "request", "spares", "local_size",
     * "static_limit"}. */
    CLPAD_ORDER_BUILD,
} clpad_order_kind;

/* Takes over the content, which may be NULL. False if no order was left. `rank` is a time, as clpad_now gives. */
bool clpad_order_leave(const char *session, clpad_order_kind kind, clpad_key key, int64_t rank, json_t *content);

/* Whether it has been taken, and its taker has finished or died. */
bool clpad_order_is_over(const char *session, clpad_order_kind kind, clpad_key key);

/* Withdraws it if nobody has taken it, and else waits until it is over. Returns whether it has been carried out. */
bool clpad_order_settle(const char *session, clpad_order_kind kind, clpad_key key);

/* Those that nobody has taken. */
size_t clpad_orders_count(const char *session, clpad_order_kind kind);

typedef struct {
    json_t *content; /* NULL if it cannot be read */
    int descriptor;
} clpad_taken_order;

/* The one with the latest rank. False if there is none. */
bool clpad_order_take(const char *session, clpad_order_kind kind, clpad_taken_order *order);
void clpad_order_finish(clpad_taken_order *order, bool is_carried_out);

/* *Builders* take the orders for builds, each in a *seat*. The first offer sets their number. Withdrawing them is
 * final; it waits for the builders to go, and says whether there were any. */
void clpad_seats_offer(const char *session, unsigned count);
bool clpad_seats_withdraw(const char *session);
size_t clpad_seats_count(const char *session);

/* For as long as this process lives. False if they are withdrawn. */
bool clpad_seats_take(const char *session);

#endif
