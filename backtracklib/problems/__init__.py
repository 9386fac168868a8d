"""The problems and games of the course, one to a file."""
