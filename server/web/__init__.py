"""HTTP: the Flask application, and the front that keeps slow clients away from it."""
