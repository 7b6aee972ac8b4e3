"""The 2D canvas. The guest keeps its state and records its calls; this gives them meaning."""
