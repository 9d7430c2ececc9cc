#ifndef CLPAD_CHECKS_PROFILE_WASTE_H
#define CLPAD_CHECKS_PROFILE_WASTE_H

#include "checks/draft.h"
#include "checks/profile/model.h"
#include "checks/profile/part.h"

/* The accesses of one site to one kind of memory. */
typedef struct {
    const clpad_traced_site *traced;
    bool is_local;
    clpad_warp worst;
    const clpad_object *object; /* of the worst; NULL for SVM */
    clpad_cost worst_cost;
    double wasted; /* transactions, scaled from the sample to the launches that it stands for */
} clpad_site_profile;

/* In a warp's addresses, the object's index stands above the offset. */
enum { CLPAD_OBJECT_SHIFT = 40 };

clpad_cost clpad_site_cost(const clpad_profile_part *part, const clpad_site_profile *site, const clpad_warp *warp);
void clpad_explain_waste(clpad_draft *draft, const clpad_site_profile *site);

#endif
