"""The challenges: their list, the editor and the graded runs."""
