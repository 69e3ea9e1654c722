"""Decides which edits make an existing file load as a changed value.

This is a three-way merge. The old value is the one that the file loads as. Where the new value's
draft equals the old value's, the file is not touched, however it spells that part.
"""
