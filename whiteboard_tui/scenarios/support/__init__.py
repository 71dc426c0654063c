"""The customer support scenario: the shop, its customers, Blob and Ada."""
