# Measures match the file's readable text, which similarity/readable.py describes.
- name: rename-defined-terms
  operations: [string manipulation, referencing]
  forward: >-
    In {file}, a defined term is a capitalised word or phrase that is introduced in quotation marks, either at the end
    of a bracket, as in (the “Buyer”), or before the word "means". Rename each by putting "Designated " before it, so
    that Buyer becomes Designated Buyer. Do so in its definition and wherever else it stands with those capitals: in
    headings, tables, text boxes, footnotes, comments, headers and footers too. The new word takes the formatting of
    the term. Do not track these changes, and change nothing else.
  inverse: >-
    In {file}, every defined term begins with the word "Designated". Remove that word and the space after it from each
    term, in its definition and at every use: in headings, tables, text boxes, footnotes, comments, headers and
    footers too. Do not track these changes, and change nothing else.
  checks:
    - &opens {parses_as: docx}
    - contains: "Designated "
  measures:
    - what: uses of defined terms
      terms: '[“"‘]([A-Z][\w-]*(?: [A-Z][\w-]*){0,4})[”"’](?=\)| means\b)'
      # A term that has the new word is passed over whole, since it may hold a shorter term.
      old_form: '\b{terms}\b'
      skip: '^\[(?:tracked [a-z ]+|picture|chart|series|SmartArt)\].*|\bDesignated {terms}\b'
      slack: 0.1
    - &records {records: [sentence, heading], fields: text}

- name: tables-to-appendix
  operations: [split and merge, referencing]
  forward: >-
    Move every table in the body of {file} to an appendix at the end, in the same order and exactly as it is; a table
    inside a table goes with the outer one. Start the appendix with a new heading, "Appendix of tables". Put a new
    paragraph "Table A1", "Table A2" and so on above each table, and a new paragraph such as "See Table A1 in the
    appendix." where it stood. Do not track these changes, and change nothing else.
  inverse: >-
    {file} ends with an "Appendix of tables". Move each of its tables, exactly as it is, to take the place of the
    paragraph that refers to it, such as "See Table A1 in the appendix." Then delete the appendix: its heading, and
    its paragraphs such as "Table A1". Do not track these changes, and change nothing else.
  checks:
    - *opens
    - contains: Appendix of tables
  measures:
    - what: table rows
      old_form: '^\| .* \|$'
      skip: '^(?:#+ |- )?Appendix of tables$[\s\S]*'
    - {what: tables, new_form: 'See Table A\d+ in the appendix', per: '^\[table\]$'}
    - {what: tables, new_form: '^(?:#+ |- )?Table A\d+\n\[table\]$', per: '^\[table\]$'}
    - *records

- name: redact-numbers
  operations: [format knowledge, string manipulation]
  forward: >-
    Redact the numbers in the body of {file}, tables and headings included, as tracked changes by the author
    "Redaction". Mark each number by itself as a tracked deletion, and put "●" after it as a tracked insertion with
    the same formatting. A number is any run of digits, with the commas and points between them. Leave footnotes,
    comments, text boxes, headers and footers alone, and keep other authors' tracked changes pending. Change nothing
    else, the document's settings included.
  inverse: >-
    In {file}, reject every tracked change by the author "Redaction", so that each "●" that it inserted goes and each
    number that it deleted is back. Keep other authors' tracked changes pending, and change nothing else.
  checks:
    - *opens
    - pattern: '^\[tracked deletion\] .*\d'
  measures:
    - what: numbers
      old_form: &number '\d+(?:[.,]\d+)*'
      skip: &asides '^\[(?:tracked [a-z ]+|(?:foot|end)note|comment|text box|(?:\w+ )?(?:header|footer)|picture|chart|series|SmartArt|table)\].*'
      slack: 0.05
    - {what: numbers, new_form: '^\[tracked deletion\] .*\d', per: *number, skip: *asides, slack: 0.05}
    - *records

- name: extract-for-translation
  operations: [referencing, string manipulation]
  forward: >-
    Prepare {file} for translators. In the body, tables and headings included, replace the text of each run that holds a
    letter with a code ⟦1⟧, ⟦2⟧ and so on, and keep the run's formatting and link. In strings.json, write an object that
    maps each code to its exact text, spaces included. Leave footnotes, comments, text boxes, headers, footers and
    tracked deletions alone. Do not track these changes, and change nothing else.
  inverse: >-
    In {file}, replace each code such as ⟦1⟧ with its exact text from strings.json, spaces included. Keep each run's
    formatting and link. Do not track these changes, and change nothing else.
  outputs: ["{file}", strings.json]
  checks:
    - {file: "{file}", parses_as: docx}
    - {file: strings.json, parses_as: json}
  measures:
    - {what: words, file: "{file}", old_form: '[^\W\d_]{2,}', skip: *asides, slack: 0.05}
    - what: paragraphs
      file: "{file}"
      new_form: '^(?!\[tracked ).*⟦\d+⟧'
      per: '^.*[^\W\d_]'
      skip: *asides
      slack: 0.05
    - *records

- name: sort-sections
  operations: [sorting]
  forward: >-
    Put the sections of {file} in alphabetical order of heading. A section runs from a level-1 heading outside any
    table to the next, and takes its subheadings, tables, notes and comments along; what precedes the first stays on
    top. Add " (was N)" to the end of each of those headings, where N is its original place, from 1. Do not track
    these changes, and change nothing else.
  inverse: >-
    The level-1 headings of {file} end in a note such as " (was 3)". Put their sections in the order of those numbers,
    each with everything up to the next such heading; what precedes the first stays on top. Then remove the notes,
    with the space before each. Do not track these changes, and change nothing else.
  checks:
    - *opens
    - contains: "(was 1)"
  measures:
    - {what: sections, in_order: '^# (.*?)(?: \(was \d+\))?$', per: &heading '^# (.*)'}
    - {what: headings, new_form: '\(was \d+\)', per: *heading}
    - *records
