/* The launches of one kernel that were found clean, as far as checks/reuse/ says that launches differ. */
#ifndef CLPAD_LAYER_LAUNCH_VERDICTS_H
#define CLPAD_LAYER_LAUNCH_VERDICTS_H

#include "checks/binding.h"
#include "layer/state/kernel.h"

/* Threads may share it. It forgets some once it has about a thousand. */
typedef struct clpad_verdicts clpad_verdicts;

/* For free(). NULL if memory runs out. */
clpad_verdicts *clpad_verdicts_make(void);
void clpad_verdicts_add(clpad_verdicts *verdicts, uint64_t key);
bool clpad_verdicts_have(const clpad_verdicts *verdicts, uint64_t key);

/* Of the local size, the offset, and the sizes, alignments and overlaps of the arguments' memory. The others take it.
 */
uint64_t clpad_layout_key(const clpad_twin_plan *plan, const clpad_launch_facts *facts);

/* For the facts' `inputs`. */
uint64_t clpad_proof_key(const clpad_twin_plan *plan, const clpad_launch_facts *facts, uint64_t layout);

/* Equal for launches that must have the same verdict. 0 if that depends on more than the host knows. `eras` stands for
 * which bytes of its buffers are written. */
uint64_t clpad_verdict_key(const clpad_twin_plan *plan, const clpad_kernel_record *kernel, cl_uint dimensions,
                           const clpad_launch_facts *facts, uint64_t layout, uint64_t eras);

#endif
