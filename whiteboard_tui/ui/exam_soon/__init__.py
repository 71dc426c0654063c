"""The Exam soon path and its review sheet."""
