"""The reference: a glossary and verified tables."""
