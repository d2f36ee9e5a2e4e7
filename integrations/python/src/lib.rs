//! Callboard for Python.
