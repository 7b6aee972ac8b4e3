"""Screenshots and printouts of a page, with the images and fonts that only they need."""
