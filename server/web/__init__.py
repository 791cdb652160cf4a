"""HTTP: the Flask application, and the gateway that keeps slow clients away from it."""
