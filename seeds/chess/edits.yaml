- name: to-json-games
  operations: [format knowledge]
  forward: >-
    Convert {file} to {stem}.json, an array of its games in order. Each has "tags" (an object), "intro" (comments
    before the first move), "moves" and "result". A move is an object with "number", "side", "san" exactly as written
    but without any ! or ?, and "after": a list of what follows it, in order, each {"nag": N} (also for ! and ?),
    {"comment": TEXT} with any [%...] commands kept, or {"variation": [...]} holding moves of the same form, after any
    opening {"comment": TEXT}. A comment outside every game is such an object too, in its place in the array. Give
    comments without their braces, and tag values without their quotation marks.
  inverse: >-
    Write {stem}.json as the PGN file {file}, with the games in order: the tags, any "intro" comments, the numbered
    moves and the result. After each move write its "after" list in order: a "nag" as $N, a "comment" in braces, and a
    "variation" in parentheses. Keep every move and text exactly. A "comment" between games goes in braces in its
    place.
  outputs: ["{stem}.json"]
  checks:
    - parses_as: json
    - contains: '"san"'
  measures:
    - {what: moves, new_form: '"san"\s*:', per_record: move}
    - what: variations
      new_form: '"variation"\s*:'
      per: '\('
      skip: &not_moves '^[ \t]*\[\w+[ \t]+".*|\{[^}]*\}?|;.*|^%.*'
    # A move has no words of its own, so moves are counted by their form.
    - &words {records: [tag, comment]}

- name: german-letters
  operations: [string manipulation, domain knowledge]
  forward: >-
    Write {file} as {stem}.de.txt for a German bulletin. In all moves, those of variations and promotions too, use the
    German piece letters (K, D, T, L, S for K, Q, R, B, N) and a colon in place of x for a capture. Write each tag as
    a line "Name: value", without the quotation marks, and begin each game with a line "=== Partie". Leave comments,
    glyphs, move numbers and results exactly as they are.
  inverse: >-
    Write the bulletin {stem}.de.txt as the PGN file {file}. A line "=== Partie" starts a game, and the "Name: value"
    lines after it are its tags. In all moves, turn the German piece letters D, T, L, S into Q, R, B, N and a capture's
    colon into x. Leave comments, glyphs, move numbers and results exactly as they are.
  outputs: ["{stem}.de.txt"]
  checks:
    - contains: "=== Partie"
  measures:
    - what: moves
      new_form: '\b(?:[DTLS][a-h]?[1-8]?:?|[Ka-h]:)[a-h][1-8]'
      per: &english '\b(?:[QRBN][a-h]?[1-8]?x?|[Ka-h]x)[a-h][1-8]'
      skip: *not_moves
    - {what: moves, old_form: *english, skip: '^[ \t]*(?:\[\w+[ \t]+"|\w+: ).*|\{[^}]*\}?|;.*|^%.*'}
    - {what: tags, new_form: '^\w+:(?: |$)', per_record: tag}
    - *words

- name: long-algebraic
  operations: [domain knowledge, context expansion]
  forward: >-
    Write {file} as {stem}.lan with every move, in variations too, in long algebraic notation: the piece letter, the
    square that it leaves, "-" or "x", and the square that it reaches (Ng1-f3, e4xd5, e7-e8=Q). Keep castling, check
    and mate signs, tags, move numbers, glyphs, comments and results as they are. If a move was written with more of
    its starting square than was needed, add the original in angle brackets after it.
  inverse: >-
    {stem}.lan holds chess games in long algebraic notation. Write them as the PGN file {file} in standard algebraic
    notation, naming a starting file or rank only where two pieces could legally make the move. Where a move is
    followed by a spelling in angle brackets, use that. Keep check and mate signs, tags, glyphs, comments, variations
    and results as they are.
  outputs: ["{stem}.lan"]
  checks:
    - pattern: '[a-h][1-8][-x][a-h][1-8]'
  measures:
    - what: moves
      new_form: '[a-h][1-8][-x][a-h][1-8]'
      per: &move '(?<![\w-])[KQRBN]?[a-h]?[1-8]?x?[a-h][1-8](?![\w-])'
      skip: *not_moves
    - *words

- name: notes-apart
  operations: [split and merge, referencing]
  forward: >-
    Split {file} into three. tags.csv, with the header game,tag,value, holds every tag, without PGN's brackets and
    quotation marks, with the games numbered from 1. moves.txt holds each game's main line and result under a line
    "Game N", with a marker [1], [2] and so on wherever a run of glyphs (! and ? too), comments or variations stood,
    also between games. notes.txt holds, after each marker, exactly what stood there, with its braces and parentheses,
    or "(none)" if there are no notes at all.
  inverse: >-
    Rebuild the PGN file {file}. Copy moves.txt, replacing each line "Game N" with that game's tags from tags.csv, and
    each marker such as [1] with the exact text that notes.txt gives for it.
  outputs: [tags.csv, moves.txt, notes.txt]
  checks:
    - {file: tags.csv, pattern: 'game"?, ?"?tag"?, ?"?value'}
  measures:
    - {what: tags, file: tags.csv, new_form: '^"?\d+"?, ?"?\w+"?,', per_record: tag}
    - {what: notes, file: moves.txt, old_form: '\{[^{}]*\}|\$\d+|[!?]+|\(', skip: '^[ \t]*\[\w+[ \t]+".*'}
    - {what: moves, file: [moves.txt, notes.txt], new_form: *move, per: *move, skip: *not_moves}
    - *words

- name: scoresheets-by-length
  operations: [sorting, format knowledge, numerical reasoning]
  forward: >-
    Write the games of {file} as scoresheets in {stem}.md, the game that ends on the lowest move number first. Head
    each "## Game N", where N is its place in the original file. List its tags as "- Name: value", without the
    quotation marks, then any comment before the first move, in its braces, then a table with the columns Move, White,
    White notes, Black, Black notes, and last a line "Ends: RESULT". A notes cell holds the glyphs (! and ? too),
    comments and variations after that move in exact PGN syntax, with every comment in braces and \| for a bar. Put a
    comment from outside every game above the tags of the game that it precedes, or else after the last game's "Ends"
    line.
  inverse: >-
    Write the scoresheets in {stem}.md as the PGN file {file}, ordered by the N of "## Game N". Each game has its
    listed tags, any opening comment, the moves of its table, each followed by the PGN text of its notes cell (\| is a
    bar; a leading ! or ? glyph joins the move), and the result given after "Ends:". A comment above the tags or after
    the "Ends" line stays there.
  outputs: ["{stem}.md"]
  checks:
    - pattern: '^## Game 1\b'
    - pattern: '\|\s*White notes\s*\|'
  measures:
    - what: moves
      new_form: '^\|? *\d+\.* *\|'
      per: '(?<![\w.])\d+\.\s*[a-hKQRBNO]'
      # Variations are skipped to a depth of two. After a deeper one, so is the rest of the game.
      skip: |-
        (?x) ^[ \t]*\[\w+[ \t]+".* | \{[^}]*\}? | ;.* | ^%.*
        | \( (?: [^(){] | \{[^}]*\} | \( (?: [^(){] | \{[^}]*\} )*+ \) )*+ \)
        | \( [\s\S]*? (?=^\[\w|\Z)
    - {what: tags, new_form: '^[-*] +\**\w+\**:', per_record: tag}
    - {what: games, in_order: '^\|? *(\d+)\.* *\|.*\n\s*\**Ends\b', by: number}
    - *words
