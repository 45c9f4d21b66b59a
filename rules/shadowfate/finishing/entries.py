from rules.engine.entries import Entry

KINDS: tuple[type[Entry], ...] = ()
