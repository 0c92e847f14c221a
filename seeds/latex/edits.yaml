# Each edit suits both a document and a BibTeX database.
- name: to-markdown
  operations: [format knowledge]
  forward: >-
    Convert {file} to Pandoc Markdown as {stem}.md, starting with the line "<!-- from LaTeX -->". Write plain
    \section, \subsection and \subsubsection as headings of levels 1 to 3 (with any \label that follows on the next
    line), \emph as *text*, \textbf as **text** and a plain \cite as [@a; @b]. Leave mathematics, escapes, ties,
    comments and all other commands and environments, with all that they hold (but for the document itself), as raw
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
  measures:
    - what: commands and entries
      old_form: >-
        (?x) \\(?:(?:sub){0,2}section|emph|textbf|cite)\{[^{}]*\}
        | ^[ \t]*(@(?!(?i:string|comment|preamble))\w+\{[^,\s]+) [^@]*
      # Comments, the preamble, mathematics, and what other commands and environments hold.
      skip: &raw >-
        (?x) \\[\\%$] | %.* | \\documentclass[\s\S]*?\\begin\{document\} | \\verb\*?(\W).*?\1 | \$\$?[^$]*\$\$?
        | \\\[[\s\S]*?(?:\\\]|\Z) | \\begin\{(?!document)(\w+\*?)\}[\s\S]*?(?:\\end\{\2\}|\Z)
        | \\(?!(?:(?:sub){0,2}section|emph|textbf|cite|begin)\{)[A-Za-z]++\*?
        (?: \[[^\[\]]*\] | \{(?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+\} )+
    - {what: headings, new_form: '^#{1,3} ', per: '\\(?:sub){0,2}section\{', skip: *raw}
    - {what: citations, new_form: '\[@', per: '\\cite\{', skip: *raw}
    - what: fields
      new_form: '^[ \t]+[-*+] +[\w-]+ *='
      per: '^[ \t]*[\w-]+ *='
      within: '^[ \t]*@(?!(?i:string|comment|preamble))\w+\{[^@]*'
    - records: all

- name: split-into-inputs
  operations: [split and merge, referencing]
  forward: >-
    Split {file} into files named piece-SLUG.tex: one for each \chapter, \section and \subsection, starred or not, or
    for each BibTeX entry, which runs up to the next, and one for any text before the first. Keep the text exactly,
    comments and blank lines included, and start each piece with the line "% piece". In driver.tex, write only an
    \input line for each piece, in order.
  inverse: >-
    Write {file} by joining the piece files in the order in which driver.tex inputs them. Drop the "% piece" line that
    opens each, and keep all else exactly, comments, blank lines and any other \input included.
  outputs: [driver.tex, "piece-*.tex"]
  checks:
    - {file: driver.tex, pattern: '\\input\{(\./)?piece-'}
    - {file: "piece-*.tex", contains: "% piece"}
  measures:
    - what: sections and entries
      file: "piece-*.tex"
      new_form: '\A\s*% piece\s++(?:%.*\s++)*(?:\\(?:chapter|(?:sub)?section)\b|@)'
      per: &opening '^[ \t]*(?:\\(?:chapter|(?:sub)?section)\*?[\[{]|@(?!(?i:string|comment|preamble))\w+\{)'
      skip: &not-text >-
        (?x) \\[\\%$] | %.* | \\documentclass[\s\S]*?\\begin\{document\} | \\verb\*?(\W).*?\1
        | \\begin\{([vV]erbatim|lstlisting|minted|comment|tikzpicture|picture|tabularx?)\}[\s\S]*?(?:\\end\{\2\}|\Z)
    - {what: input lines, file: driver.tex, new_form: '\\input\{(?:\./)?piece-', per: *opening, skip: *not-text}
    - records: all

- name: renumber-keys
  operations: [referencing, string manipulation]
  forward: >-
    Write {file} as renumbered{suffix}, renaming every label and citation or entry key to key-1, key-2 and so on, in
    order of first appearance and wherever it is used. Keep all else exactly, and add the first line "% keys
    renumbered". In keys.csv, under the header new,old, list every renaming.
  inverse: >-
    Write renumbered{suffix} as {file}, giving every name that keys.csv lists as new, such as key-1, its old one. Drop
    the line "% keys renumbered", and keep all else exactly.
  outputs: ["renumbered{suffix}", keys.csv]
  checks:
    - {file: keys.csv, pattern: '^"?new"?, ?"?old'}
    - {file: "renumbered{suffix}", contains: "% keys renumbered"}
  rules:
    - Every label and citation or entry key has the form key-N.
  measures:
    - what: uses of a key
      file: "renumbered{suffix}"
      old_form: &key '(?<=[{,])\s*+(?!key-\d)([^\s,{}\[\]#*\\]++)(?=\s*+[,}])(?![^\[\]{}]*\])'
      within: &keyed >-
        (?x) \\(?:label|(?:eq|page|auto|c|C)?ref|(?:no)?cite(?:[pt]|author|year|yearpar)?)\*? (?:\[[^\[\]]*\])* \{[^{}]*\}
        | ^[ \t]*@(?!(?i:string|comment|preamble))\w+\{[^,\s]*,
      skip: *not-text
    - {what: new keys, file: "renumbered{suffix}", new_form: '\bkey-\d+', per: *key, within: *keyed, skip: *not-text}
    - {what: keys, file: keys.csv, new_form: '^"?key-(\d+)"?,', per: *key, distinct: true, within: *keyed, skip: *not-text}
    - records: all

- name: mask-for-proofreading
  operations: [split and merge, referencing]
  forward: >-
    Prepare {file} for a proofreader as proof.txt: replace each formula, table, figure, verbatim block and citation,
    the preamble, and in BibTeX each author list, with a code of its own: ⟦1⟧, ⟦2⟧ and so on. Keep all else exactly,
    comments and blank lines included. In masked.txt, write each one's exact source under a line that holds only its
    code.
  inverse: >-
    Write proof.txt as {file}, replacing each code such as ⟦1⟧ with the exact source under that code in masked.txt.
    Keep all else exactly, and neither add nor remove a blank line around it.
  outputs: [proof.txt, masked.txt]
  checks:
    - {file: proof.txt, contains: ⟦1⟧}
    - {file: masked.txt, pattern: '^⟦1⟧'}
  measures:
    - what: parts to mask
      file: proof.txt
      new_form: '⟦\d+⟧'
      per: &masked >-
        (?x) \\begin\{((?:equation|align|gather|multline|eqnarray|displaymath|\w*table|\w*figure)\*?)\}[\s\S]*?(?:\\end\{\1\}|\Z)
        | \$\$?[^$]+\$\$? | \\\[[\s\S]*?(?:\\\]|\Z) | \\\( | \\cite[pt]?[\[{] | ^[ \t]*(?i:author)\s*=
      skip: *not-text
    - {what: sources, file: masked.txt, new_form: '^⟦\d+⟧', per: *masked, skip: *not-text}
    - {what: formulas and citations, file: proof.txt, old_form: '\$\$?[^$⟦]+\$|\\cite[pt]?\{[^{}⟦]*\}', skip: *not-text}
    - records: all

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
  measures:
    - {what: blocks, new_form: '"place"\s*:', per: '(?:\A|\n[ \t]*\n)\s*+\S'}
    - {what: lines, new_form: '[\[,]\s*+"(?:[^"\\\n]|\\.)*+"(?=\s*[,\]])', per: '^[ \t]*\S'}
    - records: all
