/* The commands. Each takes its own name as argv[0] and returns the exit status. */
#ifndef CLPAD_CLI_COMMANDS_H
#define CLPAD_CLI_COMMANDS_H

/* As env and timeout have them. */
enum { CLPAD_EXIT_FAILURE = 125, CLPAD_EXIT_CANNOT_RUN = 126, CLPAD_EXIT_NOT_FOUND = 127 };

int clpad_run_command(int argc, char **argv);
int clpad_replay_command(int argc, char **argv);
int clpad_check_command(int argc, char **argv);
int clpad_compile_command(int argc, char **argv);
int clpad_devices_command(int argc, char **argv);

/* Not for users: the application that `clpad replay` runs. Takes a capture, a device's number, "own" or "captured", and
 * the source. */
#define CLPAD_PLAYER "replay-player"
int clpad_player_command(int argc, char **argv);

/* Not for users: the application that `clpad devices --self-test` runs. Takes a device's number and a kernel's name. */
#define CLPAD_SUBJECT "self-test-subject"
int clpad_subject_command(int argc, char **argv);

/* Not for users: see cli/asker.h. Takes the options of `run`. */
int clpad_attach_command(int argc, char **argv);

#endif
