"""The journal: wrapping a session up, the recaps and notes, and the story by session."""
