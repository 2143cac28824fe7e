"""Playing a game file's program with thrown dice: many rounds at a time, or one with narration."""
