/* What `clpad run`, the relay and the layer agree on: the session folder, the settings in it, and the front end's
 * socket. */
#ifndef CLPAD_PROTOCOL_SESSION_H
#define CLPAD_PROTOCOL_SESSION_H

/* Names the session folder. Without it the layer passes every call on. */
#define CLPAD_SESSION_VARIABLE "CLPAD_SESSION"

/* A JSON object, with byte strings (base/json.h):
 *   "checks"            names, as the front end takes them
 *   "kernels", "skip"   globs
 *   "no_drop"           globs of the kernels whose faulty accesses go ahead
 *   "local_mem_size"    bytes, or 0 for the device's own
 *   "profile"           the front end's "profile", or absent
 *   "lockstep", "warp"  as the front end takes them
 *   "describe"          whether to record each kernel's local memory
 *   "dynamic_arrays"    whether to accept run-time-sized arrays
 *   "reuse"             whether a launch that repeats a clean one counts as clean
 *   "proofs"            whether a launch that is proved clean can do without its twin
 *   "stop_on_error", "full_stacks"   as the options
 *   "capture"           the folder to save faulty launches in, or absent
 *   "replay"            whether the application is the command itself, with a capture
 *   "frontend"          its path, which is part of the key of each cached reply
 *   "directory"         the folder that file names in reports are relative to
 *   "sources"           the folder in which to save source that is in no file */
#define CLPAD_SESSION_SETTINGS "settings"

/* A stream socket. The layer sends one request for the front end, shuts its side down, and reads one reply (replies.h).
 * Trouble with the front end itself comes back as {"error": "why", "broken": true}. */
#define CLPAD_SESSION_SOCKET "socket"

/* A link to the layer. */
#define CLPAD_SESSION_LAYER "layer.so"

/* The name of an extension function that only the layer has. It shows the relay that a loader has loaded the layer. */
#define CLPAD_LAYER_GREETING "clpadLayerIsLoaded"

/* The file that libOpenCL.so.1 was for the command, and a symbol that tells a relay from a loader. */
#define CLPAD_DEFAULT_LOADER_VARIABLE "CLPAD_DEFAULT_LOADER"
#define CLPAD_RELAY_MARK "clpad_is_relay"

enum { CLPAD_LARGEST_MESSAGE = 1 << 30 };

#endif
