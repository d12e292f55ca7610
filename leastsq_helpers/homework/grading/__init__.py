"""Grade a folder of notebooks.

`submissions` and `unpacking` find each student's notebooks. Their cells run in a kernel (`inside`)
that nbval drives (`launching`, `runner`), in a sandbox. Only plain values come out, and they are
judged out here (`judge`), where the keys are. `marking` runs a notebook as Run All would (`plan`,
`sitting`), and tries `rescue` if that loses marks. `writing` and `rendering` show the prose.
"""
