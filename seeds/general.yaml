# For a domain with no edits of its own. They assume nothing about the format, and keep every character.
- name: lines-to-json
  operations: [format knowledge, string manipulation]
  forward: >-
    Write {file} as {stem}-lines.json: an array with an object for each line, empty lines included. "indent" holds
    the white space that the line starts with, and "text" holds the rest of the line exactly.
  inverse: >-
    Rebuild {file} from {stem}-lines.json. Each object is one line: its "indent" followed by its "text", with the
    JSON escapes undone and nothing else changed.
  outputs: ["{stem}-lines.json"]
  checks:
    - parses_as: json
    - pattern: '"indent"\s*:'
  measures:
    - {what: lines, new_form: '"text"\s*:\s*"[^"]', per: '^.*\S'}
    - records: all

- name: deal-lines
  operations: [split and merge]
  forward: >-
    Number the lines of {file} from 1, empty lines included. Put the odd ones in odd{suffix} and the even ones in
    even{suffix}, each as its number, a "|" and then the line exactly. End both files with the line "END".
  inverse: >-
    Merge odd{suffix} and even{suffix} into {file}. Each line starts with its line number and a "|": put the lines
    in that order and remove that prefix, keeping the rest exactly. Drop the unnumbered "END" lines.
  outputs: ["odd{suffix}", "even{suffix}"]
  checks:
    - {file: "odd{suffix}", pattern: '^1 ?\|'}
    - {file: "odd{suffix}", lacks_pattern: '^\d*[02468]\|'}
    - {file: "even{suffix}", lacks_pattern: '^\d*[13579]\|'}
  measures:
    - {what: odd lines, file: "odd{suffix}", new_form: '^\d*[13579] ?\|', per: '^.*\n.*\n'}
    - {what: even lines, file: "even{suffix}", new_form: '^\d*[02468] ?\|', per: '^.*\n.*\n'}
    - records: all

- name: sort-lines
  operations: [sorting]
  forward: >-
    Sort the lines of {file} alphabetically into sorted-lines.txt, ignoring case and indentation, with the empty
    ones first. Write each as "L", its original line number (from 1), a "|" and then the line exactly.
  inverse: >-
    Every line of sorted-lines.txt starts with "L", a line number and a "|". Write {file} with the lines in the
    order of those numbers and without that prefix, keeping the rest of each line exactly, even if it is empty.
  outputs: [sorted-lines.txt]
  checks:
    - pattern: '^L0*1 ?\|'
  measures:
    - {what: lines, in_order: '^L\d+ ?\|(.*\S)', per: '^.*\S'}
    - {what: lines, new_form: '^L\d+ ?\|.*\S', per: '^.*\S'}
    - records: all

- name: abbreviate
  operations: [referencing, string manipulation]
  forward: >-
    Write {file} as abbreviated{suffix}. On each line that has a run of four or more of the letters A to Z, in either
    case, replace the whole of the first such run with a code: ⟦1⟧, ⟦2⟧ and so on, one for each distinct spelling,
    skipping any code that the file already holds. Keep all else exactly. In abbreviations.json, map each code to the
    exact text that it stands for.
  inverse: >-
    Write abbreviated{suffix} as {file}, replacing every code that abbreviations.json lists, such as ⟦1⟧, with its
    text. Keep all else exactly.
  outputs: ["abbreviated{suffix}", abbreviations.json]
  checks:
    - {file: "abbreviated{suffix}", pattern: '⟦\d+⟧'}
    - {file: abbreviations.json, parses_as: json}
  measures:
    - {what: lines, file: "abbreviated{suffix}", new_form: '^.*⟦\d+⟧', per: '^.*[A-Za-z]{4}'}
    - records: all

- name: shuffle-parts
  operations: [split and merge, sorting, referencing]
  forward: >-
    Cut {file} between lines into six parts of similar length, or into single lines if it has fewer than six. Give
    each a different one-word label that describes it. In parts.txt, write the parts in alphabetical order of
    label, each exactly as it is, empty lines included, between a line "<<< LABEL" and a line ">>> LABEL". In
    part-order.json, write the array of labels in their original order.
  inverse: >-
    parts.txt holds pieces of a file, each between a line "<<< LABEL" and a line ">>> LABEL". Join them into {file}
    in the order that part-order.json gives, without those marker lines, adding and changing nothing.
  outputs: [parts.txt, part-order.json]
  checks:
    - {file: parts.txt, pattern: '^<<< \S'}
    - {file: part-order.json, parses_as: json}
  measures:
    # There are six parts, or one for each line of a shorter file.
    - {what: parts, file: parts.txt, new_form: '^<<< \S', per: '^.*\n', within: '\A(?:.*\n){1,6}'}
    - {what: parts, file: parts.txt, in_order: '^<<< (\S.*)'}
    - records: all
