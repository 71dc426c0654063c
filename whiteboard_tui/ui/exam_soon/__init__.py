"""The Exam soon path and its revision sheet."""
