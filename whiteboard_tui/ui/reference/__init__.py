"""The reference: a glossary and proved tables."""
