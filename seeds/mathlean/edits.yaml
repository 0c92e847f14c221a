- name: statements-and-proofs
  operations: [split and merge, referencing]
  forward: >-
    Turn {file} into an exercise sheet. In Exercises.lean, replace the proof or body of every theorem, lemma, example
    and def with ":= sorry -- proof N", numbered from 1, and keep all else as it is. In solutions.txt, under a line
    "### N", give all that was removed, from the ":=", "where" or first alternative on, exactly, with its line breaks,
    indentation and comments. If there is no proof, write "(none)" there.
  inverse: >-
    In Exercises.lean, replace each ":= sorry -- proof N" with the text under "### N" in solutions.txt, exactly, with
    its line breaks, indentation and comments. A text that starts with an alternative (|) goes on a new line. Keep all
    else, and write the result as {file}.
  outputs: [Exercises.lean, solutions.txt]
  checks:
    - {file: Exercises.lean, parses_as: mathlean}
  measures:
    - what: proofs
      file: Exercises.lean
      new_form: ':=\s*sorry *-- *proof \d+'
      per: &proof '^ *(?:@\[[^\]\n]*\] *)?(?:[a-z]+ ){0,2}(?:theorem|lemma|def|example)\s'
      skip: &comments '/-[\s\S]*?(?:-/|\Z)|--.*'
    - {what: proofs, file: solutions.txt, new_form: '^### *(\d+)', per: *proof, skip: *comments}
    - records: all

- name: to-json-declarations
  operations: [format knowledge]
  forward: >-
    Convert {file} to {stem}.json, an array in source order. A declaration (an example, instance, structure, class or
    inductive type too) is an object with "modifiers" (attributes too), "keyword", "name", "binders" (a list, each
    with its brackets, and then any "extends" clause), "type" (without the colon before it) and "body": a list of the
    exact lines, indentation and comments included, from ":=", "where" or the first alternative on. A comment outside
    a body is {"comment": TEXT} with its markers, and any other command is {"command": TEXT}. Use null for what is
    absent.
  inverse: >-
    Write {stem}.json as the Lean file {file}, in order. A declaration is its modifiers, keyword, name, binders, a
    colon and its type (if it has one), then the lines of its body with their indentation exactly; a first line that
    begins with ":=" or "where" continues the signature. Write "comment" and "command" texts as they are.
  outputs: ["{stem}.json"]
  checks:
    - parses_as: json
    - contains: '"binders"'
  measures:
    - {what: declarations, new_form: '"keyword"\s*:', per_record: declaration}
    - records: all

- name: numbered-names
  operations: [referencing, string manipulation]
  forward: >-
    Rename every def, theorem and lemma that {file} declares to d1, d2 and so on in order (passing over any such name
    that the file already has), at the declaration and wherever the code uses it, keeping any namespace prefix as
    written. Leave types, constructors, fields, local names, library names and comments alone. Write the code as
    Blind.lean, and names.csv with the header id,name.
  inverse: >-
    names.csv gives the real name of each of d1, d2 and so on in Blind.lean. Put the names back at every declaration
    and use, keep all else exactly, line breaks and indentation included, and write the result as {file}.
  outputs: [Blind.lean, names.csv]
  checks:
    - {file: Blind.lean, parses_as: mathlean}
    - {file: names.csv, pattern: 'id"?, ?"?name'}
  measures:
    - what: declarations
      file: Blind.lean
      new_form: '\b(?:theorem|lemma|def)\s+(?:\S+\.)?d\d+\b'
      per: &named '^ *(?:@\[[^\]\n]*\] *)?(?:[a-z]+ ){0,2}(?:theorem|lemma|def)\s'
      skip: *comments
    - {what: names, file: names.csv, new_form: '^"?d\d+"?,', per: *named, skip: *comments}
    # A name that recurs may be a local one the second time, hence the slack.
    - what: names in use
      file: Blind.lean
      new_form: '\b(?:theorem|lemma|def) +(d\d+)\b(?=[\s\S]{0,10000}?\b\1\b)'
      per: '\b(?:theorem|lemma|def) +(\w{3,})\s(?=[\s\S]{0,2000}?(?<![\w.])\1[\s,)\]])'
      skip: *comments
      slack: 0.25
    - records: all

- name: alphabetical-index
  operations: [sorting, classification]
  forward: >-
    Rearrange {file} as the reference listing {stem}.index. Cut it into items, each one declaration or command with
    the comments before it, and number them from 1 in source order; comments at the very end are an item too. List the
    items under the headings "==== Theorems", "==== Definitions" and "==== Other", in that order, and within each
    alphabetically by name as written, with nameless items last. Each item is a line "@@ NUMBER" followed by its exact
    text.
  inverse: >-
    {stem}.index holds the pieces of a Lean file, each under a line "@@ NUMBER". Drop the "====" headings and those
    lines, put the pieces in order of number with their text and indentation exact, and write them as {file}.
  outputs: ["{stem}.index"]
  checks:
    - pattern: '^@@ 1\s*$'
    - pattern: '^==== '
  measures:
    # A mutual block, or "open ... in" with its declaration, may be taken as one item.
    - {what: items, new_form: '^@@ *\d+', per_record: [declaration, command], slack: 0.1}
    - what: names
      in_order: '^(?:@\[[^\]\n]*\] *)?(?:private |protected |noncomputable )*(?:theorem|lemma|def) +([^\s:({\[]+)'
      restart: '^==== '
    # Theorems come before definitions, which is descending order of keyword.
    - {what: theorems and definitions, in_order: '^(?:private |protected )?(theorem|def) ', descending: true}
    - records: all

- name: latex-listing
  operations: [format knowledge, string manipulation]
  forward: >-
    Typeset {file} as the pure ASCII file {stem}.tex. Put each declaration, command and comment in order in its own
    \begin{leancode} ... \end{leancode} environment, with line breaks and indentation exact; a comment inside a
    declaration, or at the end of a line of code, stays where it is. Replace each character that is not ASCII with a
    macro between (* and *), such as (*\le*). In symbols.tsv, under the tab-separated header macro, character, list
    every macro that you use.
  inverse: >-
    Extract the Lean file {file} from {stem}.tex: the content of every leancode environment, in order, with line
    breaks and indentation exact. Replace each macro between (* and *) with its character from symbols.tsv.
  outputs: ["{stem}.tex", symbols.tsv]
  checks:
    - {file: "{stem}.tex", contains: '\begin{leancode}'}
    - {file: "{stem}.tex", lacks_pattern: '[→←↔≤≥∀∃⟨⟩]'}
  measures:
    # A mutual block may be set as one.
    - what: declarations and commands
      file: "{stem}.tex"
      new_form: '\\begin\{leancode\}'
      per_record: [declaration, command]
      slack: 0.05
    - {what: symbols, file: "{stem}.tex", old_form: '[^\x00-\x7f]'}
    # A macro splits a name such as hε.
    - {records: all, slack: 0.05}
