- name: to-json-turns
  operations: [format knowledge, classification]
  forward: >-
    Convert {file} to {stem}.json: an array with an object for each turn, holding "speaker" (the exact label before
    the colon), "role" (operator, management, analyst or none) and "paragraphs" (its paragraphs, word for word). Text
    before the first speaker, and any heading, gets an object in its place with a null speaker.
  inverse: >-
    Write {stem}.json as the transcript {file}. Each object gives its "paragraphs", word for word, the first of them
    after "SPEAKER: " unless the speaker is null. Put a blank line between paragraphs, and leave out the roles.
  outputs: ["{stem}.json"]
  checks:
    - parses_as: json
    - contains: '"paragraphs"'
  measures:
    # The parser takes a paragraph that opens with "Cloud Services:" for a turn, where a reader might not.
    - {what: turns, new_form: '"speaker"\s*:\s*"', per_record: turn, slack: 0.05}
    - {what: roles, new_form: '"role"\s*:\s*"', per_record: turn, slack: 0.05}
    - records: all

- name: tie-out-figures
  operations: [referencing, numerical reasoning]
  forward: >-
    Prepare {file} for a fact check. In template.txt, replace every amount, percentage and other figure with a code
    ⟦F1⟧, ⟦F2⟧ and so on, with one for each end of a range, and keep all else exactly. In figures.csv, under the
    header code,as_written,value,measures, give each one's exact text with its sign and unit, its value as a plain
    number, and what it measures.
  inverse: >-
    Write template.txt as {file}, replacing each code such as ⟦F1⟧ with its as_written text from figures.csv. Keep
    all else exactly.
  outputs: [template.txt, figures.csv]
  checks:
    - {file: figures.csv, contains: as_written}
  measures:
    # Years, dates and small counts are not counted, since they may or may not be taken for figures.
    - what: figures
      file: template.txt
      old_form: &figure '[$€£¥]\d+(?:[.,]\d+)*|(?<![\w.,])\d++(?:[.,]\d+)*+ ?(?:%|percent\b|basis points|[mb]illion\b)'
    - {what: figures, file: template.txt, new_form: '⟦F\d+⟧', per: *figure}
    - {what: figures, file: figures.csv, new_form: '^"?⟦?F(\d+)⟧?"?,', per: *figure, distinct: true}
    - records: all

- name: split-by-speaker
  operations: [split and merge]
  forward: >-
    Split {file} into a file for each speaker, named speaker-NAME.txt, and speaker-none.txt for any headings and text
    before the first speaker. Number all turns and such passages together from 1. Write each under a line
    "[turn N]", word for word, with its "Name:" label and its paragraph breaks.
  inverse: >-
    Merge the speaker files into the transcript {file}, in the order of their "[turn N]" lines. Drop those lines,
    keep every label, word and paragraph break, and put a blank line between turns.
  outputs: ["speaker-*.txt"]
  checks:
    - pattern: '^\[turn 1\]'
  measures:
    - {what: turns, new_form: '^\[turn \d+\]', per_record: turn, slack: 0.05}
    # The new form matches once in a file, so it counts files.
    - what: speakers
      new_form: '\A[\s\S]*?^\[turn (\d+)\]'
      per: '^(Operator|[A-Z][\w''’-]+ [A-Z][\w''’-]+):\s'
      distinct: true
      slack: 0.2
    - records: all

- name: digest-by-topic
  operations: [topic modeling, sorting]
  forward: >-
    Regroup the paragraphs of {file} in digest.md under "## " headings by topic, such as results and guidance, with
    all that the operator says under "## Housekeeping". Use every paragraph once, opening text and headings included,
    word for word with any "Name:" label that it has, after "(¶N) ", its original place from 1. Only a blank line ends
    a paragraph.
  inverse: >-
    Rebuild the transcript {file} from digest.md: put the paragraphs in the order of their "(¶N)" marks, word for
    word, with a blank line between them. Drop the marks and the topic headings, which have no mark.
  outputs: [digest.md]
  checks:
    - pattern: '^## '
    - contains: (¶1)
  measures:
    - {what: paragraphs, new_form: '\(¶ ?\d+\)', per: &paragraph '^[ \t]*\S.*(?:\n[ \t]*\S.*)*'}
    # No other paragraph's topic is certain.
    - {what: operator's paragraphs, old_form: '\bOperator:.*', skip: '(?i)^## Housekeeping[\s\S]*?(?=^## |\Z)'}
    - records: all

- name: speaker-codes
  operations: [referencing, string manipulation, format knowledge]
  forward: >-
    Rewrite {file} as {stem}.xml, under a <call> root. First list each distinct speaker label once, exactly but
    without its colon, as <speaker id="s1">LABEL</speaker>. Then write each turn as <turn who="s1">, without its label
    and with a <p> for each paragraph, word for word. Headings and text before the first speaker go in place as a
    <note> for each paragraph.
  inverse: >-
    Write {stem}.xml as the transcript {file}. A <turn> starts with the label of the <speaker> that it names, a colon
    and a space. Each <p> and <note> is a paragraph, word for word, with XML escapes undone and blank lines between.
    Do not print the list of speakers.
  outputs: ["{stem}.xml"]
  checks:
    - parses_as: xml
    - contains: <call
  measures:
    - {what: turns, new_form: '<turn\s+who\s*=', per_record: turn, slack: 0.05}
    - {what: paragraphs, new_form: '<(?:p|note)[\s>]', per: *paragraph}
    - {what: labels, old_form: '(?:^|<p>)(Operator|[A-Z][\w''’-]+ [A-Z][\w''’-]+):\s', slack: 0.1}
    - records: all
