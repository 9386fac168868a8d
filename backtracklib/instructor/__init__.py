"""The commands that hand out homework, grade it, and print exams."""
