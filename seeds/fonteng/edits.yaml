- name: to-xml
  operations: [format knowledge]
  forward: >-
    Convert {file} to {stem}.xml, under a root <features> and in order. A braced block is <block header="..."> around
    its content; a glyph class is <class name="..."> with a <g> for each member; a substitution is <sub> with <match>
    and <by> or <from>; a positioning rule is <pos> holding what follows the keyword; each line of comment is <note>,
    after the statement on its line; any other statement is <statement>, holding its text. Leave out each comment's
    first # and each statement's closing semicolon. Keep names, with a class's @, and numbers exactly.
  inverse: >-
    Write {stem}.xml as the OpenType feature file {file}, in order. <block> is a braced block with that header, closed
    by its tag or name where the syntax requires; <class> is a glyph class of its <g> members; <sub> is a sub rule;
    <pos> is a pos rule; <note> is a line of # and then its text; <statement> is written as it stands. End statements
    with a semicolon, and keep names and numbers exactly.
  outputs: ["{stem}.xml"]
  checks:
    - parses_as: xml
    - contains: "<features"

- name: double-the-em
  operations: [numerical reasoning, domain knowledge]
  forward: >-
    The font is moving to twice as many units per em. Write {file} as scaled.fea with every number in a positioning
    value, value record, anchor coordinate or ligature caret position doubled. Leave contour points, device tables,
    lookup flags, glyph names, comments and all other table fields alone. Swap the short and long spellings of the
    rule keywords (sub and substitute, pos and position). Begin with the line "# units doubled".
  inverse: >-
    scaled.fea is for a font with twice the units per em. Halve every number in a positioning value, value record,
    anchor coordinate or ligature caret position. Leave contour points, device tables, lookup flags, glyph names,
    comments and all other table fields alone. Remove the first line, "# units doubled", and write {file}.
  outputs: [scaled.fea]
  checks:
    - parses_as: fonteng
    - contains: "# units doubled"

- name: include-per-block
  operations: [split and merge]
  forward: >-
    Move each top-level feature, lookup and table block of {file}, whole and with the comments inside it, into its own
    file, named part-01.fea, part-02.fea and so on. Write main.fea with everything else where it stands, and a
    statement "include(part-NN.fea);" in the place of each block.
  inverse: >-
    Flatten main.fea into the single feature file {file}, replacing each include of a part-NN.fea file with that
    file's content. Keep any other include, every comment, and the order.
  outputs: [main.fea, "part-*.fea"]
  checks:
    - {file: main.fea, pattern: 'include ?\(part-'}
    - parses_as: fonteng

- name: glyph-ids
  operations: [referencing, string manipulation]
  forward: >-
    Write {file} as numbered.fea with every glyph name replaced by a CID: \1, \2 and so on, in order of first use.
    Leave class names, tags, lookup names, keywords, glyph ranges, strings and comments alone. In glyphs.tsv, under
    the tab-separated header cid, name, list each number and the name that it replaces (a CID that was already there
    is renumbered like any name).
  inverse: >-
    In numbered.fea, replace each CID such as \12 with the glyph name that glyphs.tsv gives for it. Leave glyph
    ranges, strings, comments and everything else as they are, and write the feature file {file}.
  outputs: [numbered.fea, glyphs.tsv]
  checks:
    - {file: numbered.fea, pattern: '\\1\b'}
    - {file: glyphs.tsv, pattern: '^cid\s+name'}

- name: rule-sheet
  operations: [sorting, split and merge, classification]
  forward: >-
    Number the substitution and positioning rules of {file} from 1, and list them in rules.tsv under the tab-separated
    header number, table, rule. The table is GSUB or GPOS, and the rule is its exact text on one line, semicolon
    included. Sort by table, then alphabetically by rule. In outline.txt keep everything else, all comments included,
    with "<rule N>" in the place of each rule.
  inverse: >-
    Replace each "<rule N>" in outline.txt with the rule of that number in rules.tsv, exactly, ending in one
    semicolon. Keep everything else where it is, and write the feature file {file}.
  outputs: [outline.txt, rules.tsv]
  checks:
    - {file: rules.tsv, pattern: '^number\s+table\s+rule'}
    - {file: outline.txt, lacks_pattern: '^\s*(sub|pos) [^\n]*;'}
