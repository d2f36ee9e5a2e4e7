//! Callboard for C and C++.
