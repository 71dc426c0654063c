"""A class on a video call: the question to paste into its chat, and the replies pasted back."""
