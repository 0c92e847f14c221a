# Each edit suits both a document and a BibTeX database.
- name: to-markdown
  operations: [format knowledge]
  forward: >-
    Convert {file} to Pandoc Markdown as {stem}.md, starting with the line "<!-- from LaTeX -->". Write plain
    \section, \subsection and \subsubsection as headings of levels 1 to 3, \emph as *text*, \textbf as **text** and a
    plain \cite as [@a; @b]. Leave mathematics, escapes, ties, comments and all other commands and environments as raw
    LaTeX, in place, and keep the paragraph breaks. Write a BibTeX entry as a line "- @type key" with a nested item
    "name = value" for each field, the value exactly as written, with its braces or quotation marks and without the
    comma after it.
  inverse: >-
    Convert {stem}.md back to LaTeX or BibTeX as {file}, without its first line. Headings of levels 1 to 3 become
    \section, \subsection and \subsubsection; outside mathematics and verbatim text, *text* becomes \emph, **text**
    \textbf and [@a; @b] \cite{a,b}. An item "- @type key" with nested "name = value" items is a BibTeX entry, whose
    values already have any braces or quotation marks that they need. All else is LaTeX already: keep it exactly, with
    its comments and paragraph breaks, and add no preamble.
  outputs: ["{stem}.md"]
  checks:
    - contains: "<!-- from LaTeX -->"
  rules:
    - Section commands, emphasis, plain citations and BibTeX entries are written as Markdown.

- name: split-into-inputs
  operations: [split and merge, referencing]
  forward: >-
    Split {file} into files named piece-SLUG.tex: one for the preamble and one for each section or, if there are no
    sections, up to four runs of whole paragraphs or entries. Keep the text exactly, comments and blank lines
    included, and start each piece with the line "% piece". In driver.tex, write only an \input line for each piece,
    in order.
  inverse: >-
    Write {file} by joining the piece files in the order in which driver.tex inputs them. Drop the "% piece" line that
    opens each, and keep all else exactly, comments, blank lines and any other \input included.
  outputs: [driver.tex, "piece-*.tex"]
  checks:
    - {file: driver.tex, pattern: '\\input\{(\./)?piece-'}
    - {file: "piece-*.tex", contains: "% piece"}

- name: renumber-keys
  operations: [referencing, string manipulation]
  forward: >-
    Write {file} as renumbered{suffix}, renaming every label and citation or entry key to key-1, key-2 and so on, in
    order of first appearance and wherever it is used. If it has no keys, rename its five longest words of running
    text in that way. Keep all else exactly, and add the first line "% keys renumbered". In keys.csv, under the header
    new,old, list every renaming.
  inverse: >-
    Write renumbered{suffix} as {file}, giving every name that keys.csv lists as new, such as key-1, its old one. Drop
    the line "% keys renumbered", and keep all else exactly.
  outputs: ["renumbered{suffix}", keys.csv]
  checks:
    - {file: keys.csv, pattern: '^"?new"?, ?"?old'}
    - {file: "renumbered{suffix}", contains: "% keys renumbered"}
  rules:
    - Every label and citation or entry key has the form key-N.

- name: mask-for-proofreading
  operations: [split and merge, referencing]
  forward: >-
    Prepare {file} for a proofreader as proof.txt: replace each formula, table, figure, verbatim block and citation,
    the preamble, and in BibTeX each author list, with a code ⟦1⟧, ⟦2⟧ and so on (if there is none, the first line).
    Keep all else exactly, comments and blank lines included. In masked.txt, write each one's exact source under a
    line that holds only its code.
  inverse: >-
    Write proof.txt as {file}, replacing each code such as ⟦1⟧ with the exact source under that code in masked.txt.
    Keep all else exactly, and neither add nor remove a blank line around it.
  outputs: [proof.txt, masked.txt]
  checks:
    - {file: proof.txt, contains: ⟦1⟧}
    - {file: masked.txt, pattern: '^⟦1⟧'}

- name: to-json-blocks
  operations: [format knowledge, classification, sorting]
  forward: >-
    Cut {file} at its blank lines into blocks, and write {stem}.json: an object that groups them under "preamble",
    "prose", "mathematics", "floats", "entries" and "other", by what each mostly holds. A block is an object with
    "place" (its original number, from 1), "gap" (the number of blank lines after it) and "lines" (its exact lines,
    comments included, escaped as JSON requires).
  inverse: >-
    Write {stem}.json as {file}: take the blocks of all groups in order of "place", and write each one's "lines"
    exactly, with the JSON escapes undone, followed by "gap" blank lines.
  outputs: ["{stem}.json"]
  checks:
    - parses_as: json
    - contains: '"place"'
