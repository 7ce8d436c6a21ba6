"""The agent `expert`: a small policy that trains itself on the scenario.

`saved` and `training` can be imported without numpy, which the other modules need.
"""
