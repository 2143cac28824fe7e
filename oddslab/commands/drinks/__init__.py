"""Who ends up under the table?"""
