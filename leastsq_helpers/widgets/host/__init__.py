"""The host that shows a picture in a notebook: as a widget, with a still behind it."""
