"""The table in a browser: a page that draws the presenter's scene, and the screen on the host that feeds it."""
