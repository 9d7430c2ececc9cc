/* Taking the interpreter's lock could deadlock, so it is used only where the caller has kept it, as PyOpenCL does in a
 * launch. The collector is held off, since a finalizer would call OpenCL while the layer has its locks. */
#include "layer/stack/python.h"

#include <dlfcn.h>
#include <pthread.h>

/* FUNCTION(name, result, parameters) */
#define FUNCTIONS(FUNCTION)                                                                                            \
    FUNCTION(Py_IsInitialized, int, (void))                                                                            \
    FUNCTION(PyGILState_GetThisThreadState, void *, (void))                                                            \
    FUNCTION(PyErr_Occurred, void *, (void))                                                                           \
    FUNCTION(PyErr_Clear, void, (void))                                                                                \
    FUNCTION(PyGC_Disable, int, (void))                                                                                \
    FUNCTION(PyGC_Enable, int, (void))                                                                                 \
    FUNCTION(PyThreadState_GetFrame, void *, (void *))                                                                 \
    FUNCTION(PyFrame_GetBack, void *, (void *))                                                                        \
    FUNCTION(PyFrame_GetCode, void *, (void *))                                                                        \
    FUNCTION(PyFrame_GetLineNumber, int, (void *))                                                                     \
    FUNCTION(PyObject_GetAttrString, void *, (void *, const char *))                                                   \
    FUNCTION(PyUnicode_AsUTF8, const char *, (void *))                                                                 \
    FUNCTION(Py_DecRef, void, (void *))

/* NOLINTBEGIN(bugprone-macro-parentheses): these are declarations */
static struct {
#define DECLARE(name, result, parameters) result(*name) parameters;
    FUNCTIONS(DECLARE)
    void *(*running_thread)(void);
} python;
/* NOLINTEND(bugprone-macro-parentheses) */

static void look_up(void) {
    bool is_whole = true;
#define LOOK_UP(name, result, parameters) is_whole = is_whole && (python.name = dlsym(RTLD_DEFAULT, #name));
    FUNCTIONS(LOOK_UP)
    if (is_whole) python.running_thread = dlsym(RTLD_DEFAULT, "PyThreadState_GetUnchecked");
    if (is_whole && !python.running_thread) python.running_thread = dlsym(RTLD_DEFAULT, "_PyThreadState_UncheckedGet");
    dlerror(); /* The application must not find an error of ours there. */
}

/* The code object keeps the string alive, and its running frame keeps that. */
static const char *text_of(void *code, const char *attribute) {
    void *string = python.PyObject_GetAttrString(code, attribute);
    const char *text = string ? python.PyUnicode_AsUTF8(string) : NULL;
    python.Py_DecRef(string);
    if (!text) python.PyErr_Clear();
    return text ? text : "<unknown>";
}

size_t clpad_python_frames(clpad_frame *frames, size_t most) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, look_up);
    void *thread = python.running_thread && python.Py_IsInitialized() ? python.running_thread() : NULL;
    if (!thread || thread != python.PyGILState_GetThisThreadState() || python.PyErr_Occurred()) return 0;
    int was_collecting = python.PyGC_Disable();
    size_t count = 0;
    for (void *frame = python.PyThreadState_GetFrame(thread), *outer; frame; frame = outer) {
        void *code = python.PyFrame_GetCode(frame);
        int line = python.PyFrame_GetLineNumber(frame);
        frames[count++] = (clpad_frame){.function = text_of(code, "co_name"),
                                        .file = text_of(code, "co_filename"),
                                        .line = line > 0 ? (unsigned)line : 0};
        outer = count < most ? python.PyFrame_GetBack(frame) : NULL;
        python.Py_DecRef(code);
        python.Py_DecRef(frame);
    }
    python.PyErr_Clear();
    if (was_collecting) python.PyGC_Enable();
    return count;
}
