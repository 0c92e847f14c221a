- name: to-final-draft
  operations: [format knowledge, classification]
  forward: >-
    Convert {file} to XML in the manner of Final Draft, as {stem}.xml. Under a <Script> root, write a <Block> for
    everything that stands between blank lines, and in it a <Paragraph Type="..."> for each element (Scene Heading,
    Action, Character, Parenthetical, Dialogue, Transition, Cast, Note or General). Keep every character, colons,
    brackets and markup included. Add RunIn="yes" to an element that starts on the same line as the one before.
  inverse: >-
    Write {stem}.xml as the plain script {file}. Put a blank line between <Block>s. Each <Paragraph> starts a new
    line, unless it has RunIn="yes", when it follows the one before after a space. Keep its text and line breaks
    exactly, with XML escapes undone, and add nothing.
  outputs: ["{stem}.xml"]
  checks:
    - parses_as: xml
    - contains: <Paragraph

- name: actors-sides
  operations: [split and merge, referencing]
  forward: >-
    Cut {file} into actors' sides. Number the blocks between blank lines from 1. Put each character's speeches in
    side-NAME.txt, and every other block (headings, cast, action, directions, notes) in side-stage.txt. Write each
    block once under a line "[cue N]", exactly, with its character name and line breaks.
  inverse: >-
    Merge the side files into the script {file}, in the order of their "[cue N]" lines. Drop those lines, keep each
    block's text and line breaks exactly, and put a blank line between blocks.
  outputs: ["side-*.txt"]
  checks:
    - pattern: '^\[cue 1\]'

- name: lift-directions
  operations: [split and merge, referencing]
  forward: >-
    Make a table-read copy of {file} as table-read.txt: replace each parenthetical, stage direction and action
    paragraph, with its brackets, by a code ⟦D1⟧, ⟦D2⟧ and so on, in the same place, and keep all else exactly. In
    directions.json, map each code to the exact text. If there are none, lift the script's last sentence.
  inverse: >-
    Write table-read.txt as {file}, replacing each code such as ⟦D1⟧ with its exact text from directions.json. Keep
    all else, line breaks included.
  outputs: [table-read.txt, directions.json]
  checks:
    - {file: table-read.txt, contains: ⟦D1⟧}
    - {file: directions.json, parses_as: json}

- name: shooting-order
  operations: [sorting, domain knowledge]
  forward: >-
    Put {file} into shooting order as schedule.txt. Cut it into units at its scene headings or, if it has fewer than
    two, at entrances and exits, or failing those at each speech; what comes before the first is a unit too. Group the
    units by location and then by who is in them. Write each exactly, under a line "=== UNIT N: LOCATION ===", where N
    is its original place, from 1.
  inverse: >-
    Put the units of schedule.txt in the order of the numbers in their "=== UNIT N: ... ===" lines, as the script
    {file}. Drop those lines, leave a blank line between units, and keep all else exactly.
  outputs: [schedule.txt]
  checks:
    - pattern: '^=== UNIT 1\b'

- name: dubbing-sheet
  operations: [format knowledge, string manipulation]
  forward: >-
    Turn {file} into the dubbing sheet {stem}.csv, with the header character,joiner,text and a row for each block
    between blank lines. For a speech, give the name exactly as written; as joiner, what parts it from the speech
    (colon, space or newline); and the rest as text. For any other block, give only the text. Keep every text and
    its line breaks exactly, quoted as CSV requires.
  inverse: >-
    Write {stem}.csv as the script {file}, a block for each row, with blank lines between. A row with a character
    starts with that name and then, as its joiner says, a colon and a space, a space, or a new line. Then comes the
    text, exactly, with its line breaks.
  outputs: ["{stem}.csv"]
  checks:
    - pattern: '^"?character"?, ?"?joiner'
