"""Playing a job in worker processes, and keeping its games on disk."""
