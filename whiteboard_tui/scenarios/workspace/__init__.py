"""A project folder and an exact script: the exam's five scenarios that have no shop."""
