"""The parts of a worked solution. explain.py puts them in order."""
