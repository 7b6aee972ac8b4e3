// The global object: frames, history, timers, scripts and workers.
