"""Everything that a person can have the table do, from the panel or from a phone.

Each is an `Action` that goes through `dispatch`, so its right cannot depend on the way that it came.
"""
