- name: to-json
  operations: [format knowledge]
  forward: >-
    Convert the weaving draft {file} to {stem}.json: an object with "comments" (the text of every comment, without its
    opening ";") and "sections", which maps each section's name to its content. A section whose keys are exactly 1, 2,
    3 and so on, with no gaps, becomes an array of its values in that order. Any other becomes an object from key to
    value. Give every value as a string, exactly as it is written. Keep every section, including empty and private
    ones.
  inverse: >-
    Write {stem}.json as the WIF weaving draft {file}. Each member of "sections" is a [SECTION] of that name. An
    object gives its lines as KEY=VALUE. An array gives the lines 1=VALUE, 2=VALUE and so on, one for each element.
    Write each of "comments" on a line of its own that starts with ";". Keep every value exactly, and add nothing.
  outputs: ["{stem}.json"]
  checks:
    - parses_as: json
    - contains: '"sections"'
  measures:
    - {what: entries, old_form: '^ *\w[\w ]*=.*'}
    - {what: entries, new_form: '["\d]\s*[,\]}]', per_record: "* entry"}
    - records: all

- name: repeat-notation
  operations: [string manipulation, numerical reasoning, domain knowledge]
  forward: >-
    Condense the draft {file} into a weaver's shorthand, as {stem}.short. In THREADING, TREADLING, LIFTPLAN, WARP
    COLORS and WEFT COLORS, replace each stretch of consecutively numbered lines, even a stretch of one, with one line
    "from N:", where N is its first number, followed by its values in order, separated by spaces. A value with commas,
    such as 1,3, stays one value, and an empty one is written "-". Write a group that repeats back to back once, as
    "(1 2 3 4)x3", without nesting. Keep every heading, every other section and every ";" comment exactly, each
    comment on a line of its own.
  inverse: >-
    Expand the shorthand in {stem}.short into the WIF weaving draft {file}. A line "from N:" lists values, separated
    by spaces, for the lines N, N+1 and so on: write each as NUMBER=VALUE on a line of its own. "(1 2 3 4)x3" stands
    for that group three times over, a value with commas is one value, and "-" is an empty one. Write every line out
    in full, and copy everything else exactly.
  outputs: ["{stem}.short"]
  checks:
    - pattern: '^from \d+:'
    - lacks_pattern: '(?i)^\[THREADING\]\s+\d+ *='
  measures:
    - what: lines
      old_form: &line '^ *\d+ *=[^;\n]*'
      within: &lists '(?i)^ *\[(?:THREADING|TREADLING|LIFTPLAN|WARP COLORS|WEFT COLORS)\][^\[]*'
    # Each match of `per` runs to the end of its section.
    - {what: sections, new_form: '^from \d+: *\S', per: '^ *\d+ *=[\s\S]*', within: *lists}
    # Small numbers are everywhere, so only words can show that a record is there.
    - &words {records: all, words_only: true}

- name: list-by-shaft
  operations: [sorting, classification, numerical reasoning]
  forward: >-
    Rewrite the draft {file} as {stem}.heddles, for counting heddles. In THREADING, TREADLING, LIFTPLAN, WARP COLORS
    and WEFT COLORS, group the lines by their value: write one line for each distinct value, in ascending order of its
    first number, as "VALUE (COUNT) <- NUMBERS", where NUMBERS are the ends or picks that have it, separated by
    spaces. For example, 1=3, 5=3 and 9=3 become "3 (3) <- 1 5 9". A value with commas, such as 1,3, is one value, and
    an empty one is written "-". Keep every heading, every other section and every ";" comment exactly, each comment
    on a line of its own.
  inverse: >-
    Write {stem}.heddles as the WIF weaving draft {file}. A line "VALUE (COUNT) <- NUMBERS" stands for one line
    NUMBER=VALUE for each of its numbers; the count is dropped, and "-" is an empty value. Write those lines out in
    full, in order of number within each section. Copy everything else exactly.
  outputs: ["{stem}.heddles"]
  checks:
    - pattern: '\(\d+\) <- \d'
    - lacks_pattern: '(?i)^\[THREADING\]\s+\d+ *='
  measures:
    - {what: lines, old_form: *line, within: *lists}
    - {what: ends and picks, new_form: '(?:(?<=\d)|(?<=<-))\s+\d+(?![\d,]* *[=(])', per: *line, within: *lists}
    - {what: values, in_order: '^(\d+)[\d,]* \(\d+\) <-', by: number, restart: '^ *\['}
    - *words

- name: warp-and-weft-sheets
  operations: [split and merge, format knowledge]
  forward: >-
    Split the draft {file} into sheets to take to the loom. warp.csv has a row for each end: a first column "end" with
    its number, then a column for THREADING and for each other section that lists ends by number (WARP COLORS, WARP
    SPACING and so on), headed by the section's name. weft.csv does the same for picks, with a first column "pick" and
    columns for TREADLING, LIFTPLAN, WEFT COLORS and so on. Include only sections that the draft has. Leave a cell
    empty where the section has no line for that number, write "-" for a line with an empty value, and write + for the
    commas in a value. Keep every other section, and every ";" comment from anywhere, exactly in setup.txt, each
    comment on a line of its own.
  inverse: >-
    Join setup.txt, warp.csv and weft.csv into the WIF weaving draft {file}. Copy setup.txt exactly. Then each column
    of the two sheets, apart from "end" and "pick", becomes a [SECTION] named by its header, with a line NUMBER=VALUE
    for each cell that is not empty, where NUMBER is the row's end or pick. In a value, + stands for a comma, and a
    lone "-" for an empty value. Add nothing.
  outputs: [warp.csv, weft.csv, setup.txt]
  checks:
    - {file: warp.csv, pattern: '(?i)^"?end\b'}
    - {file: weft.csv, pattern: '(?i)^"?pick\b'}
    - {file: setup.txt, lacks_pattern: '(?i)^\[(THREADING|TREADLING|LIFTPLAN)\]\s+\d+ *='}
  measures:
    - {what: lines, old_form: *line, within: *lists}
    - {what: ends, file: warp.csv, new_form: &row '^"?\d+"?,', per_record: "[threading] entry"}
    - {what: picks, file: weft.csv, new_form: *row, per_record: "[treadling] entry"}
    - {what: picks, file: weft.csv, new_form: *row, per_record: "[liftplan] entry"}
    - *words

- name: point-paper
  operations: [format knowledge, string manipulation, domain knowledge]
  forward: >-
    Draw the draft {file} on point paper, as {stem}.grid. In THREADING, TIEUP and LIFTPLAN, replace each line with its
    number, a space and a row of squares between bars, one square for each shaft of the loom: X if the line lists that
    shaft, and a full stop if not. With four shafts, 7=1,3 becomes "7 |X.X.|", and 7=0 becomes "7 |....|". Do the same
    in TREADLING, with one square for each treadle. Keep every heading, every other section and every ";" comment
    exactly, each comment on a line of its own.
  inverse: >-
    Write {stem}.grid as the WIF weaving draft {file}. A line such as "7 |X.X.|" becomes 7=1,3: its number, "=", and
    the places of its X marks, counted from 1 at the left and separated by commas, or 0 if it has none. Copy
    everything else exactly.
  outputs: ["{stem}.grid"]
  checks:
    - pattern: '^ *\d+ +\|[X.]+\|'
    - lacks_pattern: '(?i)^\[(THREADING|TIEUP|TREADLING|LIFTPLAN)\]\s+\d+ *='
  measures:
    - what: lines
      new_form: '^ *\d+ +\|[X.]+\|'
      per_record: ["[threading] entry", "[tieup] entry", "[liftplan] entry", "[treadling] entry"]
    - *words

- name: second-layer
  operations: [numerical reasoning, domain knowledge]
  forward: >-
    Renumber the draft {file} as the second layer of a double cloth, in layer.wif. Let S be the number of shafts and E
    the highest number of a warp end. In the values of THREADING, TIEUP and LIFTPLAN, shaft s becomes S+s, and 0 stays
    0. In THREADING and each other section that lists ends by number (WARP COLORS, WARP SPACING and so on), end e
    becomes E+e. Add a first line "; LAYER shafts=S ends=E" with the two numbers. Leave every other section, the
    settings Shafts and Threads included, and every comment exactly as it is.
  inverse: >-
    layer.wif is a weaving draft numbered as the second layer of a double cloth, and its first line, "; LAYER shafts=S
    ends=E", gives two numbers. Write it as {file} without that line. In the values of THREADING, TIEUP and LIFTPLAN,
    shaft s becomes s-S, and 0 stays 0. In THREADING and each other section that lists ends by number (WARP COLORS,
    WARP SPACING and so on), end e becomes e-E. Change nothing else.
  outputs: [layer.wif]
  checks:
    - parses_as: weaving
    - pattern: '^; LAYER shafts=\d+ ends=\d+'
  measures:
    # Every new number is higher than all of the old ones, so an old one that is still there was missed.
    - what: shafts
      old_form: '[=,] *([1-9]\d*)'
      within: '(?i)^ *\[(?:THREADING|TIEUP|LIFTPLAN)\][^\[]*'
      skip: ';.*'
    - what: ends
      old_form: '^ *(\d+) *='
      within: '(?i)^ *\[(?:THREADING|WARP (?:COLORS|SYMBOLS|SPACING|THICKNESS)[A-Z ]*)\][^\[]*'
    - {what: lines, new_form: *line, per: *line}
    - *words

- name: name-the-yarns
  operations: [referencing, context expansion, split and merge]
  forward: >-
    Move the colours and the prose of the draft {file} onto a yarn card. Give each entry of COLOR TABLE its own name,
    one word of letters, that suits its colour, adding a letter where two are alike. In card.csv, under the header
    name,number,red,green,blue, list each with its number and its exact values. In notes.txt, under a first line
    "NOTES CARD", put the TEXT and NOTES sections exactly, headings included, if the draft has them, or else the
    WEAVING section. In named.txt, write the rest of the draft, with the lines of COLOR TABLE replaced by one line
    "@card", and with each colour's name in place of its number in the values of WARP COLORS and WEFT COLORS and in
    the Color lines of WARP and WEFT. Keep all else, comments included, exactly.
  inverse: >-
    Rebuild the WIF weaving draft {file} from named.txt, card.csv and notes.txt. Copy named.txt, replacing the line
    "@card", if there is one, with a line NUMBER=RED,GREEN,BLUE for each row of card.csv. In WARP COLORS, WEFT COLORS
    and the Color lines of WARP and WEFT, replace each colour's name with its number from the card. Then add all of
    notes.txt after its first line, "NOTES CARD". Change nothing else.
  outputs: [named.txt, card.csv, notes.txt]
  checks:
    - {file: card.csv, pattern: 'name"?, ?"?number"?, ?"?red'}
    - {file: named.txt, lacks_pattern: '(?i)^\[COLOR TABLE\]\s+\d+ *='}
    - {file: named.txt, lacks_pattern: '(?i)^\[(TEXT|NOTES)\]'}
  measures:
    - what: lines
      file: named.txt
      old_form: &numbered '^ *\d+ *= *[1-9][^;\n]*'
      within: '(?i)^ *\[(?:COLOR TABLE|WARP COLORS|WEFT COLORS)\][^\[]*'
    - what: threads
      file: named.txt
      new_form: '^ *\d+ *= *[^\W\d]'
      per: *numbered
      within: '(?i)^ *\[(?:WARP|WEFT) COLORS\][^\[]*'
    - {what: colours, file: card.csv, new_form: '^[^,\n]+, ?"?\d+"?,', per_record: "[color table] entry"}
    - *words
