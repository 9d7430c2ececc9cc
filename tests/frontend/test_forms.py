"""Every form is either checked or refused. CLPAD_BUILD names the build folder."""

import os
import re
import unittest
from pathlib import Path

from audit import ask, audit, compile_to_ir

FRONTEND = Path(os.environ["CLPAD_BUILD"], "lib/clpad/clpad-frontend")
LLVM = Path(os.environ["CLPAD_LLVM"])
KERNEL = """
#pragma OPENCL EXTENSION __cl_clang_bitfields : enable
typedef struct {{ int a[2]; int b; union {{ int c; float d; }}; }} record;
typedef struct {{ int bits : 3; }} narrow;
__constant sampler_t nearest = CLK_FILTER_NEAREST;
int get(__global int *p, sampler_t how, int i) {{ return p[i]; }}
int first(sampler_t how, __global int *p) {{ return *p; }}
int elsewhere(void);
__kernel void k(__global int *p, __global float4 *v, int n) {{ {body} }}"""

# Each with the number of its accesses to global memory.
UNDERSTOOD = {
    "_Generic(p[0], int: p[1], default: 2.0f) = 1;": 1,
    "n = _Generic(n, int: p[1], default: p[2]);": 1,
    "__builtin_choose_expr(0, p[1], p[2])++;": 2,
    "v[0].xy = __builtin_shufflevector(v[1], v[2], 0, 4);": 3,
    "n = __builtin_astype(v[1], int4).x + __builtin_convertvector(v[2], int4).y;": 2,
    "record r = {.a[1] = p[0], .b = p[1]}; p[__builtin_offsetof(record, b)] = r.c;": 3,
    "__global record *r = (__global record *)p; r->c = r[1].d;": 2,
    "n = get(p, nearest, 1) + get(p, (nearest), 2) + first(nearest, p) + first(CLK_FILTER_NEAREST, p);": 2,
    "v[0].x = FLT_MAX + INFINITY + NAN + HUGE_VALF + DBL_MIN_EXP + FP_ILOGB0; p = NULL;": 1,
    "switch (*p) { case 1: __attribute__((fallthrough)); case 2 ... 3:; } enum { A }; _Static_assert(!A, \"\");": 1,
    "n = __func__[n] + __builtin_types_compatible_p(int, long) + __builtin_popcount(*p);": 2,
}

REFUSED = {
    "_Generic(n, int: p[1], default: p[2]) = 1;": "which association",
    "__atomic_load(p, &n, __ATOMIC_RELAXED);": "'__atomic_load'",
    "__builtin_memcpy(p, p + 1, 4);": "'__builtin_memcpy'",
    "__builtin_nontemporal_store(1, p);": "'__builtin_nontemporal_store'",
    "n = __builtin_readcyclecounter();": "'__builtin_readcyclecounter'",
    "n = elsewhere();": "'elsewhere'",
    "n = __builtin_offsetof(record, a[*p]);": "'__builtin_offsetof'",
    "n = __builtin_LINE();": "'__builtin_LINE'",
    "((__global _Complex float *)p)[n] = 1;": "_Complex",
    "n = __real__ p[1];": "'__real__'",
    "((__attribute__((address_space(7))) int *)(size_t)p)[n] = 1;": "'address_space'",
    "((__global narrow *)p)->bits = 1;": "bit-field",
    "int own __attribute__((unused, novel));": "'novel'",
}


def instrument(body):
    return ask(FRONTEND, "instrument", KERNEL.format(body=body), "", False, "k")


class Forms(unittest.TestCase):
    def test_understood_forms_have_all_their_accesses_checked(self):
        for body, accesses in UNDERSTOOD.items():
            with self.subTest(body):
                reply = instrument(body)
                self.assertIn("units", reply, reply.get("refusal") or reply.get("error"))
                ir = compile_to_ir(LLVM, reply["units"][0]["source"], ["-cl-std=CL1.2", "-D__CK_AUDIT",
                                                                       "-fno-discard-value-names"])
                self.assertEqual(audit(ir), ([], accesses))

    def test_other_forms_are_refused_by_name(self):
        for body, words in REFUSED.items():
            with self.subTest(body):
                self.assertIn(words, instrument(body).get("refusal", ""))

    def test_a_barrier_keeps_its_fences_and_scope(self):
        for guard in "", "if (get_local_id(0) >= *p) return;":
            source = f"""__kernel void k(__global int *p) {{
                __local int t[64];
                t[get_local_id(0)] = 1; {guard}
                work_group_barrier(CLK_LOCAL_MEM_FENCE | CLK_IMAGE_MEM_FENCE, memory_scope_device);
                *p = *t;
            }}"""
            twin = ask(FRONTEND, "instrument", source, "-cl-std=CL2.0", True, "k")["units"][0]["source"]
            ir = compile_to_ir(LLVM, twin, ["-cl-std=CL2.0"])
            (flags, scope), = re.findall(r"call .*work_group_barrier\w*scope\(i32 \D*(\d+), i32 \D*(\d+)\)", ir)
            self.assertEqual((int(flags) & 5, int(scope)), (5, 2))

    def test_every_standard_function_is_known(self):
        """By the names in clang's header, but for pipes, enqueueing on the device, and vendors' extensions."""
        header = next(LLVM.glob("lib/clang/*/include/opencl-c.h")).read_text()
        names = set(re.findall(r"__ovld[\w ]* (\w+)\(", header))
        left_out = re.compile(r"intel_|\w*(_event|_event_status|_marker|_queue|_reserve_id|_info)$"
                              r"|ndrange_|__|convert_\w{7,}")
        names = sorted(name for name in names if not left_out.match(name))
        self.assertGreater(len(names), 300)
        declarations = "".join(f"__attribute__((overloadable)) void {name}(odd, odd, odd);\n" for name in names)
        calls = "".join(f"{name}(x, x, x);\n" for name in names)
        source = f"typedef struct {{ int i; }} odd;\n{declarations}__kernel void k(odd x) {{ {calls} }}"
        reply = ask(FRONTEND, "instrument", source, "", False, "k", request={"checks": []})
        self.assertIn("objects", reply, reply.get("error"))
        self.assertNotIn("is not known", reply.get("refusal", ""))


if __name__ == "__main__":
    unittest.main()
