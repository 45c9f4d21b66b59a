"""Game night: the live sheet, the shared table, and milestones."""
