- name: lift-the-dialogue
  operations: [split and merge, referencing]
  forward: >-
    Prepare {file} for an audiobook. In narration.txt, replace each quoted stretch of speech, with its quotation
    marks, by a code ⟦1⟧, ⟦2⟧ and so on, and keep all else exactly. In voices.json, map each code to an object with
    the "speaker" and the exact "words", quotation marks included. If nobody speaks, lift the first sentence, for
    the speaker "narrator".
  inverse: >-
    Write narration.txt as {file}, replacing each code such as ⟦1⟧ with its "words" from voices.json, exactly. Do not
    add the speakers' names. Keep all else, titles, scene breaks and paragraph breaks included.
  outputs: [narration.txt, voices.json]
  checks:
    - {file: narration.txt, contains: ⟦1⟧}
    - {file: voices.json, parses_as: json}

- name: to-tei
  operations: [format knowledge, classification]
  forward: >-
    Encode {file} in the manner of TEI as {stem}.xml, under a <text> root: <head> for each title or heading, <p> for
    every other paragraph, <milestone rend="..."/> for a scene break with its marks, <said who="..."> around speech
    and <persName> around names. Keep every word, quotation mark and other character in the text.
  inverse: >-
    Write {stem}.xml as the plain story {file}. Each <head> and <p> is a paragraph, and each <milestone> a paragraph
    that holds its "rend" marks, with blank lines between. Drop the tags, undo the XML escapes, and add nothing.
  outputs: ["{stem}.xml"]
  checks:
    - parses_as: xml
    - pattern: '<(p|head)[ >]'

- name: index-cards
  operations: [split and merge, sorting, topic modeling]
  forward: >-
    Cut {file} between paragraphs into up to eight dramatic beats, and name each in two words. In cards.txt, write
    them in alphabetical order of name, each word for word under a line "=== NAME ===". Titles and scene breaks stay
    in the beat that they open. In running-order.json, write the array of names in story order.
  inverse: >-
    Put the cards of cards.txt into the order of running-order.json as {file}. Drop each "=== NAME ===" line, leave
    a blank line between cards, and keep every word and paragraph break.
  outputs: [cards.txt, running-order.json]
  checks:
    - {file: cards.txt, pattern: '^=== .+ ==='}
    - {file: running-order.json, parses_as: json}

- name: blind-submission
  operations: [referencing, string manipulation]
  forward: >-
    In blind.txt, replace every name of a person or place in {file} with ⟦NAME1⟧, ⟦NAME2⟧ and so on, one code for
    each distinct spelling (if there are no names, mask the commonest noun). Keep all else exactly. In names.json,
    map each code to the exact text that it replaces.
  inverse: >-
    Write blind.txt as {file}, replacing each code such as ⟦NAME1⟧ with its text from names.json. Keep all else
    exactly.
  outputs: [blind.txt, names.json]
  checks:
    - {file: blind.txt, pattern: '⟦NAME\d+⟧'}
    - {file: names.json, parses_as: json}

- name: sort-by-mode
  operations: [classification, split and merge]
  forward: >-
    For a pacing review, sort the paragraphs of {file} into mode-dialogue.txt, mode-action.txt,
    mode-reflection.txt and mode-other.txt (titles, scene breaks and anything else), leaving out files that would be
    empty. Write each paragraph once, word for word, after "[N] ", its place among all the paragraphs, from 1.
  inverse: >-
    The mode files hold one story's paragraphs, each after a number "[N] ". Write them to {file} in that order, word
    for word, without the numbers and with a blank line between paragraphs.
  outputs: ["mode-*.txt"]
  checks:
    - pattern: '^\[1\] '
