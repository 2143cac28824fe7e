"""What does this change do?"""
