"""Properties and their values, from specified to computed."""
