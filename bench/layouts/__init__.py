"""Made-up bank statements in the layouts of real ones, each with its right answer.

The sets `first`, `second` and `third` are similar mixes that were drawn without looking at the statement reader.
`fourth` and `fifth` were drawn the same way, after untidier public samples: specimens, anonymised statements,
office templates, script-made data and print-outs.
`sixth` is an everyday mix, also drawn blind, with letterheads and narrations of its own for the header and the parties.
`seventh` is another such mix, with narrations in other forms.
A set measures the reader fairly only until the reader has been changed to suit it.
"""
