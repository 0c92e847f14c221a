- name: to-json
  operations: [format knowledge]
  forward: >-
    Convert {file} to {stem}.json: an array with an object for each segment, in order, envelope included. Each has
    "tag" and "elements", an array that holds an array of component strings for each data element, with "" for an
    empty one. Remove release characters, and keep values as strings, exactly. Leave out UNA. Write any text that is
    not a segment as {"loose": TEXT} in its place.
  inverse: >-
    Write {stem}.json as the EDIFACT file {file}, a segment on each line, in order. Use + between elements, :
    between components and ' to end a segment, and put ? before any + : ' or ? inside a value. Keep empty places and
    every value, control counts included, exactly. An object with "loose" is text to write in its place.
  outputs: ["{stem}.json"]
  checks:
    - parses_as: json
    - contains: '"elements"'
  measures:
    # A segment's kind is its tag, which has three characters.
    - {what: segments, new_form: '"elements"\s*:\s*\[\s*[\[\]]', per_record: "???"}
    - records: all

- name: other-separators
  operations: [string manipulation, format knowledge]
  forward: >-
    Re-encode {file} as {stem}-partner.edi for a partner whose service string advice is "UNA^|,\ ~": ^ between
    components, | between elements, a decimal comma in amounts, prices, quantities and percentages (MOA, PRI, QTY and
    PCD), \ as the release character and ~ to end a segment. Begin with that advice. Release the characters that now
    need it, and no others. Change no value otherwise, and keep the order.
  inverse: >-
    Re-encode {stem}-partner.edi, whose UNA segment names its separators, as {file} with EDIFACT's default ones
    (UNA:+.? '), a segment on each line. Use a decimal point in MOA, PRI, QTY and PCD numbers, and put ? before any
    + : ' or ? inside a value. Change no value otherwise, and keep the order.
  outputs: ["{stem}-partner.edi"]
  checks:
    - parses_as: edifact
    - contains: "UNA^|"
  measures:
    - {what: segments, new_form: '(?:^|(?<=~))[ \t]*(?!UNA)[A-Z][A-Z0-9]{2}[|^~]', per_record: "???"}
    - {what: components, old_form: '\b(?:DTM|RFF|QTY|MOA|PRI)[+|](\w+):'}
    - {what: decimals, old_form: '\b(?:MOA|PRI|QTY|PCD)[+|]\w*[:^](-?\d+\.\d+)'}
    - records: all

- name: extract-dates-and-parties
  operations: [referencing, split and merge]
  forward: >-
    Move the DTM and NAD segments out of {file}. In dates.csv, with the header ref,qualifier,value,format, give each
    distinct DTM one row (D1, D2 and so on), writing the value as YYYY-MM-DD if its format is 102 and it has eight
    digits, and otherwise as it is. In parties.txt, give each distinct NAD one line: its ref (P1, P2 and so on), a
    space and the whole segment, terminator included. Write the interchange to skeleton.txt, a segment on each line,
    with each moved segment and its terminator replaced by @ and its ref. Keep all else exactly, control counts
    included.
  inverse: >-
    Rebuild the EDIFACT file {file} from skeleton.txt. Replace each @P line with that segment from parties.txt, and
    each @D line with a DTM segment whose one element holds the qualifier, value and format of that row of dates.csv,
    with the hyphens taken out of a format 102 date, in the skeleton's own separators and with its terminator. Keep
    all else exactly, control counts included.
  outputs: [skeleton.txt, dates.csv, parties.txt]
  checks:
    - {file: dates.csv, pattern: 'ref"?,"?qualifier'}
  measures:
    - {what: segments, file: skeleton.txt, new_form: '^[ \t]*@[DP]\d+', per_record: [DTM, NAD]}
    - what: dates
      file: dates.csv
      new_form: '^"?D(\d+)"?,[^,\n]*, ?"?\d{4}-\d\d-\d\d'
      per: '\bDTM\+(\w+:\d{8}):102\b'
      distinct: true
    - {what: parties, file: parties.txt, new_form: '^P(\d+) +NAD', per: '\bNAD\+[^''\n]*''', distinct: true}
    - records: all

- name: sort-by-tag
  operations: [sorting, referencing]
  forward: >-
    Regroup {file} for review. In by-tag.txt, write a heading "[TAG]" for each segment tag in alphabetical order and,
    under it, those segments in their own order, each on a line and exactly as written, terminator included, but with
    its tag replaced by its number under that heading, from 1. In order.txt, give the original sequence as references
    such as DTM.2, parted by spaces. Put any UNA segment, whole, on the first line of order.txt, and each line of text
    that is not a segment under "[LOOSE]", after its number and a space.
  inverse: >-
    Rebuild the EDIFACT file {file}, a segment on each line. order.txt gives the sequence, after the UNA segment if
    it has one: a reference such as DTM.2 is the line numbered 2 under "[DTM]" in by-tag.txt, with that number
    replaced by the tag. A LOOSE line goes back without its number or any tag. Change no value.
  outputs: [by-tag.txt, order.txt]
  checks:
    - {file: by-tag.txt, pattern: '^\[[A-Z0-9]{3}\]'}
    - {file: order.txt, pattern: '[A-Z0-9]{3}\.1\b'}
  measures:
    - {what: segments, file: by-tag.txt, new_form: '^\d+ ?[^\w\s]', per_record: "???"}
    - {what: references, file: order.txt, new_form: '\b[A-Z][A-Z0-9]{2}\.\d+', per_record: "???"}
    - {what: tags, file: by-tag.txt, in_order: '^\[([A-Z0-9]{3})\]'}
    - records: all

- name: annotated-listing
  operations: [domain knowledge, context expansion]
  forward: >-
    Explain {file} to a clerk in {stem}.md. For each segment but UNA, in order, write a heading "### TAG: what it
    says, in a few words", then a bullet "E.C name = `value`" for each component that is not empty, where E is the
    element's position and C the component's, both from 1, the name is what the directory calls it, and the value
    is exact, without release characters. Put any text that is not a segment under a heading "### Loose".
  inverse: >-
    Write {stem}.md as the EDIFACT file {file}, a segment on each line, with the default separators. Each heading
    gives a segment's tag, and each bullet "E.C name = `value`" puts that value at element E, component C; other
    places are empty. Put ? before any + : ' or ? inside a value. Drop the explanations, and keep control counts as
    given. Text under "### Loose" goes back as it stands.
  outputs: ["{stem}.md"]
  checks:
    - pattern: '^### [A-Z0-9]{3}:'
    - pattern: '1\.1\b.*= *`'
  measures:
    - {what: segments, new_form: '^### [A-Z0-9]{3}: *\S', per_record: "???"}
    - what: values
      new_form: '^[ \t]*[-*+] +\**\d+\.\d+\b.*= *`'
      per: '(?<!\?)[+:](?=[^+:''\s])'
      within: '(?:^|(?<=''))[ \t]*[A-Z][A-Z0-9]{2}\+(?:\?.|[^''?\n])*+'
    - records: all
