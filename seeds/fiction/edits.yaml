- name: lift-the-dialogue
  operations: [split and merge, referencing]
  forward: >-
    Prepare {file} for an audiobook. In narration.txt, replace each stretch between quotation marks, with those marks,
    by a code of its own, ⟦1⟧, ⟦2⟧ and so on, and keep all else exactly. In voices.json, map each code to an object
    with the "speaker" and the exact "words", quotation marks included. The speaker of what is not speech is
    "narrator".
  inverse: >-
    Write narration.txt as {file}, replacing each code such as ⟦1⟧ with its "words" from voices.json, exactly. Do not
    add the speakers' names. Keep all else, titles, scene breaks and paragraph breaks included.
  outputs: [narration.txt, voices.json]
  checks:
    - {file: narration.txt, contains: ⟦1⟧}
    - {file: voices.json, parses_as: json}
  measures:
    # A single mark may be an apostrophe, so it counts only around a whole sentence or clause.
    - what: quotations
      file: narration.txt
      old_form: &quotation |-
        (?x) (?<![^\s(])["“](?=\S) (?:[^"“”\n]|\n(?![ \t]*\n))++ ["”]
        | (?<!\S)['‘][A-Z] (?:[^"“”\n]|\n(?![ \t]*\n)){1,600}? [,.?!]['’](?!\w)
    - {what: quotations, file: narration.txt, new_form: '⟦\d+⟧', per: *quotation}
    - {what: quotations, file: voices.json, new_form: '"words"\s*:', per: *quotation}
    - records: all

- name: to-tei
  operations: [format knowledge, classification]
  forward: >-
    Encode {file} in the manner of TEI as {stem}.xml, under a <text> root: <head> for each title or heading, <p> for
    every other paragraph, <milestone rend="..."/> for a scene break with its marks, <said who="..."> around speech
    and <persName> around names. Keep every word, quotation mark and other character in the text, a heading's # marks
    included. Only a blank line ends a paragraph.
  inverse: >-
    Write {stem}.xml as the plain story {file}. Each <head> and <p> is a paragraph, and each <milestone> a paragraph
    that holds its "rend" marks, with blank lines between. Drop the tags, undo the XML escapes, and add nothing.
  outputs: ["{stem}.xml"]
  checks:
    - parses_as: xml
    - pattern: '<(p|head)[ >]'
  measures:
    - {what: paragraphs, new_form: '<(?:p|head|milestone)[\s>/]', per: &paragraph '^[ \t]*\S.*(?:\n[ \t]*\S.*)*'}
    # A paragraph that opens with a quotation mark is usually speech, and a name usually follows "said".
    - {what: speeches, new_form: '<said[\s>]', per: '(?<=\n\n)["“]', slack: 0.2}
    - what: names
      new_form: '<persName[\s>]'
      per: '\b(?:(?:Mrs?|Dr)\.?|said|asked) [A-Z][a-z]'
      slack: 0.25
      spare: 1
    - records: all

- name: index-cards
  operations: [split and merge, sorting, topic modeling]
  forward: >-
    Cut {file} between paragraphs into eight dramatic beats (fewer only if it has too few paragraphs), and give each
    its own name of two words. In cards.txt, write them in alphabetical order of name, each word for word under a line
    "=== NAME ===". Titles and scene breaks stay in the beat that they open. In running-order.json, write the array of
    names in story order.
  inverse: >-
    Put the cards of cards.txt into the order of running-order.json as {file}. Drop each "=== NAME ===" line, leave
    a blank line between cards, and keep every word and paragraph break.
  outputs: [cards.txt, running-order.json]
  checks:
    - {file: cards.txt, pattern: '^=== .+ ==='}
    - {file: running-order.json, parses_as: json}
  measures:
    # The places are the ends of the first eight paragraphs, since that many cards are due.
    - what: beats
      file: cards.txt
      new_form: '^=== .+ ==='
      per: &ending '[.?!"”’][ \t]*\n(?:[ \t]*\n|\Z)'
      within: &first_eight '\A(?:[\s\S]*?[.?!"”’][ \t]*\n(?:[ \t]*\n|\Z)){1,8}'
    - {what: beats, file: running-order.json, new_form: '"[^"\n]+"', per: *ending, within: *first_eight}
    - {what: cards, file: cards.txt, in_order: '^=== (.+) ==='}
    - records: all

- name: blind-submission
  operations: [referencing, string manipulation]
  forward: >-
    In blind.txt, replace every name of a person or place in {file}, and any other word but "I" that has a capital in
    the middle of a sentence (such as Saturday), with ⟦NAME1⟧, ⟦NAME2⟧ and so on, one code for each distinct spelling.
    Keep all else exactly. In names.json, map each code to the exact text that it replaces.
  inverse: >-
    Write blind.txt as {file}, replacing each code such as ⟦NAME1⟧ with its text from names.json. Keep all else
    exactly.
  outputs: [blind.txt, names.json]
  checks:
    - {file: blind.txt, pattern: '⟦NAME\d+⟧'}
    - {file: names.json, parses_as: json}
  measures:
    # A capital shows a name only inside a sentence, and there it may open a thought instead.
    - what: names
      file: blind.txt
      old_form: '(?:(?<=[a-z,;] )|(?<=Mr\. )|(?<=Mrs\. ))(?!(?:Mrs?|Ms|Dr|St)\b)[A-Z][a-z]+'
      skip: &titles '^#.*|(?:\A|(?<=\n\n)).{0,80}\w$(?=\n\n)'
      slack: 0.1
    # Several words may take one code.
    - what: names
      file: blind.txt
      new_form: '⟦NAME\d+⟧'
      per: '(?<=[a-z,;] )[A-Z][a-z]+(?:(?: [a-z]{1,3})?[ .-]+[A-Z][a-z]+)*'
      skip: *titles
      slack: 0.1
    - records: all

- name: sort-by-mode
  operations: [classification, split and merge]
  forward: >-
    For a pacing review, sort the paragraphs of {file} into mode-dialogue.txt, mode-action.txt, mode-reflection.txt
    and mode-other.txt (titles, scene breaks and anything else), leaving out files that would be empty. Write each
    paragraph once, word for word, after "[N] ", its place among all the paragraphs, from 1. Only a blank line ends a
    paragraph.
  inverse: >-
    The mode files hold one story's paragraphs, each after a number "[N] ". Write them to {file} in that order, word
    for word, without the numbers and with a blank line between paragraphs.
  outputs: ["mode-*.txt"]
  checks:
    - pattern: '^\[1\] '
  measures:
    - {what: paragraphs, new_form: '^\[\d+\]\s', per: *paragraph}
    # A paragraph's mode is a matter of opinion, so only the plainest are counted, and loosely.
    - what: paragraphs of speech
      file: mode-dialogue.txt
      new_form: '^\[\d+\]\s'
      per: '(?<=\n\n)["“].*["”]$'
      slack: 0.25
      spare: 1
    - what: paragraphs without speech
      file: [mode-action.txt, mode-reflection.txt, mode-other.txt]
      new_form: '^\[\d+\]\s'
      per: '(?<=\n\n)[A-Z](?:[^"“”‘''«„\n]|(?<=\w)''|\n(?!\n))*+(?=\n\n|\Z)'
      slack: 0.25
      spare: 1
    - records: all
