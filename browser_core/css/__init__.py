"""Style sheets, selectors and the cascade."""
