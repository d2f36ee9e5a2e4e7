"""Runs a command, and prints its exit status, processor seconds and peak kilobytes.

It is a process of its own because Linux starts a child's peak at its parent's, and ours has held whole plans.
"""

import os
import resource
import sys

MOST_CPU_S = 180
MOST_BYTES = 4_000_000_000

if __name__ == "__main__":
    output, *command = sys.argv[1:]
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_CPU_S, MOST_CPU_S))
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    to_file = (os.POSIX_SPAWN_OPEN, 1, output, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o644)
    _, status, usage = os.wait4(os.posix_spawn(command[0], command, os.environ, file_actions=[to_file]), 0)
    print(os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
