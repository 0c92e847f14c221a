- name: sentence-table
  operations: [format knowledge, string manipulation]
  forward: >-
    Turn {file} into {stem}.csv, with the header paragraph,sentence,text and a row for each sentence, word for word.
    Number the paragraphs from 1, and the sentences from 1 within each. A title or list, or anything else between
    blank lines, is a paragraph too.
  inverse: >-
    Write {stem}.csv as running text in {file}. Join the sentences of each paragraph in order with spaces, word for
    word, and put a blank line between paragraphs. Leave out the header and the numbers.
  outputs: ["{stem}.csv"]
  checks:
    - pattern: '^"?paragraph"?, ?"?sentence'
    - pattern: '^"?1"?, ?"?1"?,'
  measures:
    # People differ on where sentences end, so the pattern finds only the plain cases and the ends of paragraphs.
    - what: sentences
      new_form: '^"?\d+"?, ?"?\d+"?,'
      per: &sentence '[a-z]{4}[.!?](?=\s+[A-Z])|。|\S(?=[ \t]*\n[ \t]*\n|\s*\Z)'
      slack: 0.05
    - records: all

- name: file-by-topic
  operations: [topic modeling, classification, split and merge]
  forward: >-
    Sort the paragraphs of {file} by subject into up to four files named topic-SUBJECT.txt. Everything between blank
    lines is a paragraph, titles included, and goes into exactly one file, word for word, under a line "[¶N]" that
    gives its original place, from 1. If there is only one paragraph, sort its sentences instead, each under a line
    "[¶1.N]".
  inverse: >-
    The topic files hold the paragraphs of one text, each under a line "[¶N]". Write them to {file} in order of N,
    word for word, without those lines and with a blank line between paragraphs. Pieces under "[¶1.N]" are the
    sentences of a single paragraph.
  outputs: ["topic-*.txt"]
  checks:
    - pattern: '^\[¶ ?1[.\]]'
  measures:
    - what: paragraphs
      new_form: '^\[¶ ?[\d.]+\]'
      per: &paragraph '\S(?=[ \t]*\n[ \t]*\n|\s*\Z)'
    - records: all

- name: index-of-names
  operations: [referencing, string manipulation]
  forward: >-
    Mask {file} as masked.txt: replace every name, date and amount with a code ⟦1⟧, ⟦2⟧ and so on, using one code for
    each distinct spelling. Count as a name every capitalised word in the middle of a sentence or title, and as an
    amount every number in digits. Keep all else exactly. In key.json, map each code to the exact words that it
    replaces.
  inverse: >-
    Write masked.txt as {file}, replacing each code such as ⟦1⟧ with its words from key.json. Keep all else exactly,
    paragraph breaks included.
  outputs: [masked.txt, key.json]
  checks:
    - {file: masked.txt, pattern: '⟦\d+⟧'}
    - {file: key.json, parses_as: json}
  measures:
    - what: names and numbers
      file: masked.txt
      old_form: '(?<=[a-z] )[A-Z][a-z]+|\b\d+\b'
      skip: '⟦\d+⟧'
    # One code may stand for several words and numbers, as in a date.
    - {what: names and numbers, file: masked.txt, new_form: '⟦\d+⟧', per: '(?<=[a-z] )(?:[A-Z][a-z]|\d)', slack: 0.5}
    - records: all

- name: outline-and-detail
  operations: [split and merge, referencing]
  forward: >-
    Make an outline of {file}. In outline.txt, list the first sentence of every paragraph, titles included, as
    "P1: ...", "P2: ..." and so on. In detail.txt, write the rest of each paragraph after "D1:", "D2:" and so on,
    with nothing after the label if nothing is left. Change no word.
  inverse: >-
    Join outline.txt and detail.txt into {file}. Paragraph N is the text after "PN:", a space, and the text after
    "DN:", if any. Drop the labels, change no word, and put a blank line between paragraphs.
  outputs: [outline.txt, detail.txt]
  checks:
    - {file: outline.txt, pattern: '^P1:'}
    - {file: detail.txt, pattern: '^D1:'}
  measures:
    - {what: paragraphs, file: outline.txt, new_form: '^P\d+:', per: *paragraph}
    - what: paragraphs of several sentences
      file: detail.txt
      new_form: '^D\d+:\s*(?!D\d+:)\S'
      per: '[a-z]{4}\. +[A-Z].*(?:\n.*\S.*)*'
      slack: 0.05
    - records: all

- name: sentences-alphabetically
  operations: [sorting]
  forward: >-
    List every sentence of {file} alphabetically in concordance.txt, one a line and word for word. End each line with
    " @P.S": the number of its paragraph and its number within that paragraph, both from 1. Anything between blank
    lines, a title too, is a paragraph.
  inverse: >-
    Each line of concordance.txt is a sentence followed by " @P.S", its paragraph number and its place in that
    paragraph. Rebuild the text in that order as {file}, word for word, without the marks and with a blank line
    between paragraphs.
  outputs: [concordance.txt]
  checks:
    - pattern: '@1\.1\s*$'
  measures:
    - {what: sentences, new_form: '@\d+\.\d+ *$', per: *sentence, slack: 0.05}
    - {what: sentences, in_order: '^(.+) @\d+\.\d+ *$'}
    - records: all

- name: to-xml
  operations: [format knowledge]
  forward: >-
    Mark {file} up as {stem}.xml: a <text> root, a <p> for everything that stands between blank lines, and an <s> for
    each sentence in it. Escape what XML requires, and change no word or punctuation mark.
  inverse: >-
    Write {stem}.xml as plain text in {file}. Each <p> is a paragraph, its <s> sentences joined by spaces, with a
    blank line between paragraphs. Undo the XML escapes and change nothing else.
  outputs: ["{stem}.xml"]
  checks:
    - parses_as: xml
    - pattern: '<s[ >]'
  measures:
    - {what: sentences, new_form: '<s[ >]', per: *sentence, slack: 0.05}
    - records: all
