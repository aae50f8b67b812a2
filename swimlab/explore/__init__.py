"""The reader's page: can this character swim that far?"""
