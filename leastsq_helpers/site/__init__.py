"""The course as a static web site, made from the notebooks. `building.build` is the way in."""
