"""Maps and missions as they are edited, with no pygame.

The truth is the JSON document. `patches` changes it by path, `splicing` writes only those changes into the file's own
text, and a `Session` makes each edit one step of its history. `forms` and `figures` say what the document holds, and
`appraisal` what the game makes of it.
"""
