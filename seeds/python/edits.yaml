- name: to-notebook
  operations: [format knowledge, split and merge]
  forward: >-
    Convert {file} to a Jupyter notebook (nbformat 4), {stem}.ipynb. Give each top-level function and class a code
    cell, and each run of other statements another, in their order. Before each code cell put a Markdown cell with
    a short title. Keep all code, comments and docstrings exactly, inside the code cells.
  inverse: >-
    Write the code cells of {stem}.ipynb, in order and exactly as they are, as the Python file {file}. Leave out the
    Markdown cells, and add nothing.
  outputs: ["{stem}.ipynb"]
  checks:
    - parses_as: json
    - contains: '"cell_type"'
  measures:
    - what: functions and classes
      new_form: '"cell_type"\s*:\s*"code"'
      per: &top '^(?:async +)?(?:def|class) '
      # Comments and strings.
      skip: &text >-
        \#.*|("""|''')(?:\\[\s\S]|[^\\])*?(?:\1|\Z)|(["'])(?:\\.|[^\\\n])*?(?:\2|$)
    - {what: titles, new_form: '"cell_type"\s*:\s*"markdown"', per: *top, skip: *text}
    - &records {records: all, fields: [code, text]}

- name: braces
  operations: [format knowledge, string manipulation]
  forward: >-
    Rewrite {file} as {stem}.bpy, in a dialect that uses no indentation. Begin with the line "#dialect braces".
    Replace the colon that opens each block with " {{{" and close the block with a line "}}}". End each simple
    statement with ";;", before any comment on its line. Start every line at the left margin, except inside
    multi-line strings, which stay exactly as they are. Keep all expressions, comments and docstrings.
  inverse: >-
    {stem}.bpy is Python in which " {{{" stands for the colon that opens a block, a line "}}}" closes the block, and
    ";;" ends a simple statement. Write it as ordinary Python in {file}, indented by four spaces, without the first
    line "#dialect braces". Keep all expressions, strings, comments and docstrings exactly and in their order.
  outputs: ["{stem}.bpy"]
  checks:
    - contains: "#dialect braces"
    - contains: ";;"
  measures:
    - what: statements
      new_form: ';;'
      per_record: ["*assign", expression, return, raise, assert, delete, pass, break, continue]
    - what: blocks
      new_form: '\{\{\{'
      per_record: &blocks [def, class, if, else, for, while, with, try, except, finally, match]
    - {what: blocks, new_form: '^[ \t]*\}\}\}', per_record: *blocks}
    - what: indented lines
      old_form: '^[ \t]+(def|if|for|while|with|try|return|raise|self|\w+(?= = ))\b'
      skip: >-
        ("""|''')[\s\S]*?(?:\1|\Z).*
    - *records

- name: obfuscate-names
  operations: [string manipulation, referencing]
  forward: >-
    Write {file} as obfuscated.py, renaming every function, class, parameter and variable that the file itself
    defines to n_001, n_002 and so on, in order of first appearance, also where an f-string's expression uses it.
    One old name always gets the same new one. Leave dunder names, imported names, attributes of other libraries,
    string text, comments and docstrings as they are. List the names in names.csv, under the header new,old.
  inverse: >-
    Write obfuscated.py as {file}, replacing each name in the column "new" of names.csv with its "old" name, also
    inside the expressions of f-strings. Change nothing else.
  outputs: [obfuscated.py, names.csv]
  checks:
    - {file: obfuscated.py, parses_as: python}
    - {file: names.csv, pattern: 'new"?, ?"?old'}
  measures:
    # The slack is for methods that another library calls by name.
    - what: definitions
      file: obfuscated.py
      old_form: &defined '^[ \t]*(?:(?:async +)?(?:def|class|for) +|(?=\w+ += ))(?!_\b|__)(\w+)'
      skip: *text
      slack: 0.15
    - {what: names, file: names.csv, new_form: '^"?n_\d+"?,', per: *defined, skip: *text, distinct: true, slack: 0.15}
    - what: names in use
      file: obfuscated.py
      new_form: '^[ \t]*(?:def +|class +|(?=\w+ += ))(n_\d+)\b(?=[\s\S]{0,10000}?\b\1\b)'
      per: '^[ \t]*(?:def +|class +|(?=\w+ += ))(?!_\b|__)(\w+)\b(?=[\s\S]{0,1000}?(?<![\w.])\1\b(?!=))'
      skip: *text
      slack: 0.15
    - *records

- name: extract-text
  operations: [split and merge, referencing]
  forward: >-
    Take the human text out of {file}. In skeleton.py, replace each line of comment (a #! line too) with "# @cN", each
    docstring with """@dN""" and each other string literal of more than ten characters, f-strings aside, with TEXT_N,
    where N counts up through the file. If it has none of these, treat every string and number literal as such a
    string. Change nothing else. In texts.json, write an object with "comments", "docstrings" and "strings", each
    mapping those markers to the exact text that they replaced: for a comment all that follows its # sign, and for the
    others the source text, prefix and quotes included.
  inverse: >-
    Restore {file} from skeleton.py and texts.json. A comment "# @cN" becomes # followed by its entry in "comments". A
    docstring """@dN""" and a name TEXT_N are replaced whole by their entries in "docstrings" and "strings", which are
    source text with any quotes of their own. Change nothing else.
  outputs: [skeleton.py, texts.json]
  checks:
    - {file: texts.json, parses_as: json}
    - {file: texts.json, contains: '"docstrings"'}
  measures:
    # An empty first group passes over f-strings, and over strings that are short or have escapes.
    - what: comments and strings
      file: skeleton.py
      old_form: >-
        (?x) ()\b[rR]?[fF][rR]?("""|'''|"|')(?:\\[\s\S]|[^\\])*?(?:\2|\Z)
        | ( \#.*\w | ("""|''')(?!.{0,10}\4)(?:\\[\s\S]|[^\\])*?(?:\4|\Z) | "[^"\\\n]{11,}" | '[^'\\\n]{11,}' )
        | ()(["'])(?:\\.|[^\\\n])*?(?:\6|$)
    - {what: comments, file: skeleton.py, new_form: '# *@c\d+', per_record: comment}
    - {what: statements, file: skeleton.py, records: all, fields: subject}
    - *records

- name: literate-chunks
  operations: [sorting, referencing, context expansion]
  forward: >-
    Turn {file} into a literate program, {stem}.nw. Cut it into chunks: one for each function, method and class (a
    class's chunk refers to those of its methods) and one for each run of other top-level lines. If that gives only
    one chunk, cut it between statements into up to five. Give each a name of its own. Write a chunk as a line
    <<name>>=, its code, and a line @, after a sentence that explains it. A line <<name>> inside a chunk stands for
    that chunk. Code keeps its original indentation, comments and docstrings. Sort the chunks by name, and end with a
    chunk <<*>>= that lists the top-level chunks in their original order.
  inverse: >-
    Tangle {stem}.nw into the Python file {file}. A chunk runs from a line <<name>>= to a line @. Start from the
    chunk <<*>>= and replace each line <<name>> with that chunk's code, which already has its final indentation.
    Leave out all prose between the chunks, and keep the code and its comments exactly.
  outputs: ["{stem}.nw"]
  checks:
    - contains: "<<*>>="
    - pattern: '^<<[^*\n]+>>='
  measures:
    - what: chunks
      new_form: &chunk '^<<([^*\n].*)>>= *$'
      per: &unit '^(?:async +)?(?:def|class) |^[ \t]+(?:async +)?def \w+\(\s*(?:self|cls)\b'
      skip: *text
    - {what: references, new_form: '^[ \t]*<<.+>> *$', per: *unit, skip: *text}
    - {what: chunks, in_order: *chunk}
    - *records
