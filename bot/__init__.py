"""The chat bot: commands, their dispatcher and the front ends."""
