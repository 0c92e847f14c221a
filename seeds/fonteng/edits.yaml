- name: to-xml
  operations: [format knowledge]
  forward: >-
    Convert {file} to {stem}.xml, under a root <features> and in order. A braced block is <block header="..."> around
    its content; a glyph class is <class name="..."> with a <g> for each member or range; a rule that opens with sub
    or substitute is <sub> with <match> and any <by> or <from>; one that opens with pos or position is <pos>, holding
    what follows that word; each line of comment is <note>, after the statement on its line; any other statement,
    ignore and enum rules included, is <statement>, holding its text. Leave out each comment's first # and each
    statement's closing semicolon. Keep names, with a class's @, and numbers exactly.
  inverse: >-
    Write {stem}.xml as the OpenType feature file {file}, in order. <block> is a braced block with that header, closed
    by its tag or name where the syntax requires; <class> is a glyph class of its <g> members; <sub> is a sub rule of
    its <match> and any <by> or <from>; <pos> is a pos rule; <note> is a line of # and then its text; <statement> is
    written as it stands. End statements with a semicolon, and keep names and numbers exactly.
  outputs: ["{stem}.xml"]
  checks:
    - parses_as: xml
    - contains: "<features"
  measures:
    - what: rules
      new_form: '<(?:sub|pos)[\s>]'
      per: '(?:^|[;{])[ \t]*(?:sub|substitute|pos|position)\s'
      skip: &comments '"[^"\n]*"|#.*'
    - {what: blocks, new_form: '<block\s', per_record: block}
    - {what: classes, new_form: '<class\s', per: '^[ \t]*@[\w.]+\s*=\s*\[', skip: *comments}
    - {what: other statements, new_form: '<statement[\s>]', per_record: statement}
    - records: all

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
  measures:
    # A statement whose numbers are all 0, or may be points or devices, can rightly stay.
    - what: statements with values
      old_form: >-
        (?x) (?<!\S) (?:pos|position|markClass|anchorDef|valueRecordDef|LigatureCaretByPos) \s
        (?! [^;]{0,999} (?:device|contourpoint) ) ( [^;]{0,999}? (?<=[\s<]) -?[1-9]\d* (?![\w.]) [^;]{0,999}+ ) ;
      skip: *comments
    - what: rule keywords
      old_form: '(?<![^\s;{])(?:sub|substitute|pos|position)\s[^;]{1,999}+;'
      skip: *comments
    - {records: all, words_only: true}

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
  measures:
    # The pattern takes in the blocks that a block holds, so that only the outermost count.
    - what: blocks
      file: main.fea
      new_form: 'include\s*\(\s*(part-\d+)'
      per: &outer-block '^[ \t]*(?:feature|lookup|table)\s[^;{}]*+\{(?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+\}'
      skip: *comments
    - {what: blocks with their own file, file: "part-*.fea", new_form: '\A[^{]*\{', per: *outer-block, skip: *comments}
    - {what: blocks, file: main.fea, old_form: *outer-block, skip: *comments}
    - records: all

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
  measures:
    - what: glyph names
      file: numbered.fea
      old_form: &glyph >-
        (?x) (?<![\w.@\\-]) (?! (?:by|from|mark|base|ligature|ligComponent|cursive|NULL) \b ) [A-Za-z_][\w.]*+ (?!-)
      within: &glyph-lists '(?:(?<=\bsub\s)|(?<=\bpos\s)|(?<=\bsubstitute\s)|(?<=\bposition\s))[^;{}]*|\[[^\[\];]*\]'
      skip: &not-glyphs '"[^"\n]*"|#.*|<[^<>;]*>|\blookup\s+[\w.]+|(?<![\w.])[\w.]++\s+-\s+[\w.]+'
    - {what: glyphs, file: numbered.fea, new_form: '\\\d+', per: *glyph, within: *glyph-lists, skip: *not-glyphs}
    - what: glyph names in the table
      file: glyphs.tsv
      new_form: '^"?\\?(\d+)"?\t'
      per: *glyph
      distinct: true
      within: *glyph-lists
      skip: *not-glyphs
    - records: all

- name: rule-sheet
  operations: [sorting, split and merge, classification]
  forward: >-
    Number the substitution and positioning rules of {file} from 1, ignore and enum rules included, and list them in
    rules.tsv under the tab-separated header number, table, rule. The table is GSUB or GPOS, and the rule is its exact
    text on one line, semicolon included. Sort by table, then alphabetically by rule. In outline.txt keep everything
    else, all comments included, with "<rule N>" in the place of each rule.
  inverse: >-
    Replace each "<rule N>" in outline.txt with the rule of that number in rules.tsv, exactly, ending in one
    semicolon. Keep everything else where it is, and write the feature file {file}.
  outputs: [outline.txt, rules.tsv]
  checks:
    - {file: rules.tsv, pattern: '^number\s+table\s+rule'}
  measures:
    - what: rules
      file: outline.txt
      new_form: '<rule (\d+)>'
      per_record: &rules [substitution, positioning]
      distinct: true
    - {what: rows, file: rules.tsv, new_form: '^"?(\d+)"?\t"?G(?:SUB|POS)', per_record: *rules, distinct: true}
    - {what: rules, file: outline.txt, old_form: '^[ \t]*(?:sub|substitute|pos|position)\s.*', skip: *comments}
    - {what: substitutions, file: rules.tsv, in_order: '\t"?GSUB"?\t"?(.*?);?"?$'}
    - {what: positioning rules, file: rules.tsv, in_order: '\t"?GPOS"?\t"?(.*?);?"?$'}
    - records: all
