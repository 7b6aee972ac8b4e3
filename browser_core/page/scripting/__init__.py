"""Scripts, modules and workers, and the VMs that run them."""
