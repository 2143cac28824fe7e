"""A drinking bout: what each character drinks, and who stays upright."""
