"""Exercises with feedback, tracing drills, and exams."""
