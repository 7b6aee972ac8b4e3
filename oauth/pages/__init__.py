"""The pages that the owner sees: plain HTML forms, with no script."""
