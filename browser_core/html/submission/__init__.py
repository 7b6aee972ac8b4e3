"""Form submission. It stands above the controls, the focus, dialogs and links."""
