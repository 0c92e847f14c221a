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
  measures:
    - what: blocks
      new_form: '<Block[\s>]'
      per: &block '\S(?=[ \t]*\n[ \t]*\n|\s*\Z)'
    # The parser also takes a line such as SUPER: "Thursday" for a speech.
    - {what: speeches, new_form: 'Type\s*=\s*["'']Character', per_record: cue, slack: 0.2}
    - records: all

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
  measures:
    - {what: blocks, new_form: '^\[cue (\d+)\]', per: *block, distinct: true}
    # A cast list can look like speeches.
    - what: speeches
      file: side-stage.txt
      old_form: '^(?!INT|EXT|EST|ACT|SCENE)[A-Z][A-Z''’. ]++(?:\([^()\n]*\))?(?:: |\n).*[a-z].*'
      slack: 0.4
    - records: all

- name: lift-directions
  operations: [split and merge, referencing]
  forward: >-
    Make a table-read copy of {file} as table-read.txt: replace each parenthetical, stage direction, action paragraph
    and other paragraph of unspoken prose, with its brackets, by a new code ⟦D1⟧, ⟦D2⟧ and so on, in the same place.
    Keep all else exactly, including the title page, the cast, headings, transitions, notes and marks such as (O.S.)
    after a name. In directions.json, map each code to the exact text.
  inverse: >-
    Write table-read.txt as {file}, replacing each code such as ⟦D1⟧ with its exact text from directions.json. Keep
    all else, line breaks included.
  outputs: [table-read.txt, directions.json]
  checks:
    - {file: table-read.txt, contains: ⟦D1⟧}
    - {file: directions.json, parses_as: json}
  measures:
    # In a printed play, a speech that runs on in a new paragraph looks like action.
    - what: directions
      file: table-read.txt
      old_form: &direction '(?<=[^\]]\n\n)(?![^\n:]{0,30}:)(?=.* [a-z])(?:[A-Z][a-z]|A [a-z]).*(?:\n.+)*|(?:^|(?<=[:.?!] ))(?:\((?!(?i:cont))[A-Z]?[a-z][^()]*\)|\[[^\[\]]+\])'
      skip: &notes '\[\[[^\[\]]*\]\]|/\*[\s\S]*?(?:\*/|\Z)'
      slack: 0.2
    - {what: directions, file: table-read.txt, new_form: '⟦D\d+⟧', per: *direction, skip: *notes, slack: 0.2}
    - {what: directions, file: directions.json, new_form: 'D\d+(?:⟧|\\u27[eE]7)?"\s*:', per: *direction, skip: *notes, slack: 0.2}
    - records: all

- name: shooting-order
  operations: [sorting, domain knowledge]
  forward: >-
    Put {file} into shooting order as schedule.txt. Cut it into units at its scene headings; anything before the first
    is a unit too, with the location "-". Write each exactly, under a line "=== UNIT N: LOCATION ===", where N is its
    original place, from 1, and LOCATION is where it is set, without INT., EXT. or the time of day. Sort the units
    alphabetically by LOCATION, with "-" first, and then by N.
  inverse: >-
    Put the units of schedule.txt in the order of the numbers in their "=== UNIT N: ... ===" lines, as the script
    {file}. Drop those lines, leave a blank line between units, and keep all else exactly.
  outputs: [schedule.txt]
  checks:
    - pattern: '^=== UNIT 1\b'
  measures:
    - what: scenes
      new_form: '^=== UNIT \d+'
      per: '(?:\A|(?<=\n\n))(?:(?:INT|EXT|EST|I/E)[./ ]|\.[A-Z]|#* *SCENE [\dIVX])'
      skip: *notes
    - {what: units, in_order: '^=== UNIT \d+: *(\w.*?) *==='}
    - records: all

- name: dubbing-sheet
  operations: [format knowledge, string manipulation]
  forward: >-
    Turn {file} into the dubbing sheet {stem}.csv, with the header character,joiner,text and a row for each block
    between blank lines. For a speech, give the name exactly as written; as joiner, what parts it from the speech
    (colon, space or newline); and the rest as text. For any other block, leave character and joiner empty. Keep every
    text and its line breaks exactly, quoted as CSV requires.
  inverse: >-
    Write {stem}.csv as the script {file}, a block for each row, with blank lines between. A row with a character
    starts with that name and then, as its joiner says, a colon and a space, a space, or a new line. Then comes the
    text, exactly, with its line breaks.
  outputs: ["{stem}.csv"]
  checks:
    - pattern: '^"?character"?, ?"?joiner'
  measures:
    - {what: blocks, new_form: '^(?:"")?, ?(?:"")?,|, ?"?(?i:colon|space|newline)"?,', per: *block}
    - {what: speeches, new_form: ', ?"?(?i:colon|space|newline)"?,', per_record: cue, slack: 0.2}
    - records: all
