"""The rules of play that both games share. The caller always supplies the dice."""
