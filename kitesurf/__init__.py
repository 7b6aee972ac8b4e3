"""The command line, and the host that runs the Worker bundle in local workerd."""
