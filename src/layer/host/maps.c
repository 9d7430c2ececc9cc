#include "layer/host/maps.h"

#include "base/map.h"
#include "layer/host/lock.h"
#include "layer/host/order.h"
#include "layer/host/words.h"
#include "layer/tell.h"

#include <stdlib.h>

enum { MOST_MAPPINGS = 256 };

static clpad_map mapped;

const clpad_mapping *clpad_maps_of(uint64_t whole) { return clpad_map_get(&mapped, clpad_key_of(whole)); }

void clpad_maps_add(uint64_t whole, clpad_mapping mapping) {
    size_t count = 0;
    for (const clpad_mapping *m = clpad_maps_of(whole); m; m = m->next) count++;
    if (count == MOST_MAPPINGS) {
        clpad_tell_gap("access-violation", "some memory is mapped more than 256 times at once");
        return;
    }
    clpad_mapping *copy = clpad_host_allocate(1, sizeof *copy);
    if (!copy) return;
    *copy = mapping;
    copy->next = clpad_map_get(&mapped, clpad_key_of(whole));
    if (!clpad_map_put(&mapped, clpad_key_of(whole), copy)) free(copy), clpad_host_give_up();
}

bool clpad_maps_remove(uint64_t whole, const void *address, clpad_mapping *removed) {
    clpad_mapping *first = clpad_map_get(&mapped, clpad_key_of(whole)), *found = NULL, *newer = NULL;
    for (clpad_mapping *m = first, *before = NULL; m; before = m, m = m->next)
        if (m->address == address) found = m, newer = before;
    if (!found) return false;
    *removed = *found;
    if (newer) {
        newer->next = found->next;
    } else if (found->next) {
        found = found->next;
        *first = *found;
    } else {
        clpad_map_remove(&mapped, clpad_key_of(whole));
    }
    free(found);
    return true;
}

void clpad_maps_forget(uint64_t whole) {
    for (clpad_mapping *m = clpad_map_get(&mapped, clpad_key_of(whole)), *next; m; m = next) {
        next = m->next;
        free(m);
    }
    clpad_map_remove(&mapped, clpad_key_of(whole));
}

static void report(const clpad_touch *touch, bool writes, bool is_of_map, const clpad_mapping *mapping,
                   clpad_span span) {
    static const char *const verbs[][2] = {{"reads", "writes"}, {"may read", "may write"}, {"maps", "maps"}};
    size_t mood = is_of_map ? 2 : touch->certainty[writes] != CLPAD_EXACT;
    clpad_text message = {0}, site = {0};
    clpad_touch_name(&site, touch);
    clpad_text_printf(&message, "%s %s ", clpad_text_string(&site), verbs[mood][writes]);
    clpad_area_name(&message, &touch->area, span);
    clpad_text_printf(&message, ", which the host has mapped for %s", mapping->writes ? "writing" : "reading");
    clpad_tell(&(clpad_finding){.kind = "access-violation",
                                .severity = mood || clpad_order_is_in_doubt ? CLPAD_WARNING : CLPAD_ERROR,
                                .kernel = touch->kernel ? touch->kernel->name : NULL,
                                .place = clpad_portrait_place(touch->kernel, touch->argument, writes),
                                .message = message.failed ? NULL : message.data,
                                .site = clpad_text_string(&site),
                                .fix = "unmap it before this command"});
    clpad_text_free(&message);
    clpad_text_free(&site);
}

void clpad_maps_judge(const clpad_touch *touch, bool is_of_map) {
    for (const clpad_mapping *m = clpad_maps_of(touch->area.whole); m; m = m->next) {
        for (unsigned way = 2; way-- > !m->writes;) {
            clpad_span span = clpad_bytes_shared(&touch->bytes[way], &m->bytes);
            clpad_certainty certainty = touch->certainty[way];
            if (!span.end || certainty == CLPAD_BLIND) continue;
            if (certainty != CLPAD_EXACT && !clpad_bytes_cover(&m->bytes, &touch->bytes[way])) continue;
            report(touch, way, is_of_map, m, span);
            return;
        }
    }
}
