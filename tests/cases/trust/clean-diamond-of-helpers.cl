// There are 16,384 paths to the first helper, and a driver would inline its checks along each.
//! kernel job
//! global 32
//! local 16
//! arg buffer uint 32 iota
//! arg value uint 3
//! expect clean
uint step0(__global uint *data, uint n) { return data[get_global_id(0)] + n; }
uint step1(__global uint *data, uint n) { return step0(data, n) + step0(data, n + 1); }
uint step2(__global uint *data, uint n) { return step1(data, n) + step1(data, n + 1); }
uint step3(__global uint *data, uint n) { return step2(data, n) + step2(data, n + 1); }
uint step4(__global uint *data, uint n) { return step3(data, n) + step3(data, n + 1); }
uint step5(__global uint *data, uint n) { return step4(data, n) + step4(data, n + 1); }
uint step6(__global uint *data, uint n) { return step5(data, n) + step5(data, n + 1); }
uint step7(__global uint *data, uint n) { return step6(data, n) + step6(data, n + 1); }
uint step8(__global uint *data, uint n) { return step7(data, n) + step7(data, n + 1); }
uint step9(__global uint *data, uint n) { return step8(data, n) + step8(data, n + 1); }
uint step10(__global uint *data, uint n) { return step9(data, n) + step9(data, n + 1); }
uint step11(__global uint *data, uint n) { return step10(data, n) + step10(data, n + 1); }
uint step12(__global uint *data, uint n) { return step11(data, n) + step11(data, n + 1); }
uint step13(__global uint *data, uint n) { return step12(data, n) + step12(data, n + 1); }
uint step14(__global uint *data, uint n) { return step13(data, n) + step13(data, n + 1); }
__kernel void job(__global uint *data, uint n) { data[get_global_id(0)] = step14(data, n); }
