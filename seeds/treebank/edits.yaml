- name: to-nested-trees
  operations: [format knowledge, domain knowledge]
  forward: >-
    Convert {file} to {stem}.json, an array with an object for each sentence. "comments" lists its comment lines
    exactly, with their #. "roots" lists the words whose HEAD is 0. A word is an object with "id", "form", "lemma",
    "upos", "xpos", "feats", "deprel", "deps" and "misc" as exact strings (leave out any that is "_"), and its
    dependents nested in "children"; it has no head member. "other" lists, exactly, the lines that have no place in
    the tree: multiword tokens, empty nodes, words without a head, and anything else.
  inverse: >-
    Write {stem}.json as the CoNLL-U file {file}. For each sentence write its "comments" as they are, then a line of
    ten tab-separated columns for each word, in order of "id", then a blank line. A word's HEAD is the id of the word
    in whose "children" it stands, or 0 in "roots", and a missing member is "_". Put each line of "other" where its id
    belongs: a range before its first word, and 3.1 after word 3.
  outputs: ["{stem}.json"]
  checks:
    - parses_as: json
    - contains: '"roots"'
    - lacks_pattern: '"head"\s*:'
  measures:
    - {what: words, new_form: '"id"\s*:', per: &attached '^\d+(?:\t[^\t\n]*){5}\t\d+(?:\t[^\t\n]*){3}$'}
    - {what: sentences, new_form: '"roots"\s*:\s*\[\s*\{', per: '^\d+(?:\t[^\t\n]*){5}\t0\t.*(?:\n.+)*'}
    # Each match of `per` runs to the end of its sentence.
    - {what: trees, new_form: '"children"\s*:\s*\[\s*\{', per: '^\d+(?:\t[^\t\n]*){5}\t[1-9].*(?:\n.+)*'}
    - records: all

- name: relative-heads
  operations: [numerical reasoning, string manipulation]
  forward: >-
    Rewrite {file} as {stem}.rel. On each word line (one whose ID is a whole number), replace the ID with "w" and
    the HEAD with the signed distance from the word to its head, such as +2 or -1, or with ROOT for head 0. A HEAD
    of "_" stays. Keep the tabs, the other columns and every other line exactly.
  inverse: >-
    {stem}.rel is CoNLL-U with relative heads. Write it as {file}. In each sentence, number the lines that have "w" as
    their first column from 1, in place of the "w". Their seventh column is the signed distance to the head: write the
    head's ID there, or 0 for ROOT, and leave "_" as it is. Keep the tabs, the other columns and every other line
    exactly.
  outputs: ["{stem}.rel"]
  checks:
    - pattern: '^w\s'
    - lacks_pattern: '^\d+(\t[^\t\n]+){9}$'
  measures:
    - {what: words, new_form: '^w[ \t].*[ \t](?:[-+−]\d+|ROOT)[ \t]', per: *attached}
    - records: all

- name: extract-lexicon
  operations: [referencing, split and merge]
  forward: >-
    Move the morphology of {file} into lexicon.tsv, with the tab-separated header entry, lemma, upos, xpos, feats and
    one row for each distinct combination of those four columns, named L1, L2 and so on. In {stem}.refs, repeat the
    treebank with those four columns of every token line (words, multiword tokens and empty nodes) replaced by one
    column that holds the entry. Keep the other columns, the comments, the blank lines and any other line exactly.
  inverse: >-
    Rebuild the CoNLL-U file {file} from {stem}.refs and lexicon.tsv. The third column of each token line names
    an entry of the lexicon: replace it with that entry's lemma, upos, xpos and feats, which gives ten
    tab-separated columns. Keep everything else exactly.
  outputs: ["{stem}.refs", lexicon.tsv]
  checks:
    - {file: "*.refs", pattern: '\sL1\s'}
    - {file: lexicon.tsv, pattern: '^L1\s'}
  measures:
    - {what: words, file: "*.refs", new_form: '^\d+[ \t].*[ \t]L\d+[ \t]', per_record: word}
    - what: entries
      file: lexicon.tsv
      new_form: '^(L\d+)\s'
      per: '^\d+\t[^\t\n]*\t((?:[^\t\n]*\t){4})'
      distinct: true
    - records: all

- name: annotation-layers
  operations: [split and merge, format knowledge]
  forward: >-
    Split {file} into three tab-separated layers, in which each row starts with an address S:ID, made of the
    sentence's place in the file and the token's ID (such as 2:5 or 2:3-4). tokens.tsv has address, FORM and
    MISC; morphology.tsv has address, LEMMA, UPOS, XPOS and FEATS; syntax.tsv has address, HEAD, DEPREL and DEPS.
    Write no header rows. Comments, blank lines and any other lines stay in place in tokens.tsv, exactly.
  inverse: >-
    Join tokens.tsv (address, FORM, MISC), morphology.tsv (address, LEMMA, UPOS, XPOS, FEATS) and syntax.tsv
    (address, HEAD, DEPREL, DEPS) on their addresses into the CoNLL-U file {file}. A token's ID is the part of its
    address after the colon. Follow the order of tokens.tsv, keep its comments, blank lines and other lines, and
    write the ten columns with tabs.
  outputs: [tokens.tsv, morphology.tsv, syntax.tsv]
  checks:
    - {file: syntax.tsv, pattern: '^\d+:1\s'}
    - {file: morphology.tsv, pattern: '^\d+:1\s'}
    - lacks_pattern: '^\d+(\t[^\t\n]+){9}$'
  measures:
    - {what: words, file: tokens.tsv, new_form: &address '^\d+:\d+[ \t]', per_record: word}
    - {what: words, file: morphology.tsv, new_form: *address, per_record: word}
    - {what: words, file: syntax.tsv, new_form: *address, per_record: word}
    - {what: words, old_form: '^[\d:]+\t((?:[^\t\n]*\t){8}.*)'}
    - records: all

- name: concordance-by-tag
  operations: [sorting, classification]
  forward: >-
    Turn {file} into a concordance, {stem}.index. Under a heading "== TAG" for each UPOS value, in alphabetical order
    ("_" last), list every token line with that tag, sorted alphabetically by FORM. Drop the UPOS column, keep the
    other nine exactly, with tabs, and write the ID as S:ID, where S is the sentence's place in the file. In
    sentences.txt, under a line "[S]" for each sentence, keep its comments and any line that is no token, exactly.
  inverse: >-
    Rebuild the CoNLL-U file {file}. For each "[S]" of sentences.txt in order, write the lines under it, then the
    lines of {stem}.index that start with "S:", then a blank line. Drop the "S:", sort by the ID that is left (a
    range before its first word, 3.1 after word 3), and insert as the fourth of the ten tab-separated columns
    the tag of the "== TAG" heading that the line stood under.
  outputs: ["{stem}.index", sentences.txt]
  checks:
    - {file: "*.index", pattern: '^== \S'}
    - {file: "*.index", pattern: '^\d+:1\s'}
    - {file: sentences.txt, contains: "[1]"}
  measures:
    - {what: words, file: "*.index", new_form: *address, per_record: word}
    - {what: tags, file: "*.index", new_form: '^== (\S+)', per: '^\d+(?:\t[^\t\n]*){2}\t([^\t\n]+)\t', distinct: true}
    - {what: words, file: "*.index", in_order: '^\d+:[\d.-]+\t([^\t\n]*)', restart: '^== '}
    - {what: tags, file: "*.index", in_order: '^== ([A-Z]+)'}
    - records: all
