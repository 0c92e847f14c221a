- name: split-project
  operations: [split and merge, referencing]
  forward: >-
    Break {file} into a project. Move each instrument and user-defined opcode, from its first line to its endin or
    endop, to its own file part-NAME.inc, and the two halves of the score, if there is one, cut between statements and
    without its tags, to part-score-1.inc and part-score-2.inc. Write what remains to main.txt, with a line #include
    "part-NAME.inc" in the place of each. Keep every statement, comment and tag exactly.
  inverse: >-
    In main.txt, replace each #include line that names a part-*.inc file with that file's contents, exactly. Keep
    any other #include and everything else, and save the one Csound file as {file}.
  outputs: [main.txt, "part-*.inc"]
  checks:
    - {file: main.txt, pattern: '#include "part-'}
  measures:
    - what: definitions and score statements
      file: main.txt
      old_form: '^[ \t]*(?:(?:instr|opcode)[ \t]|[if][ \t]*(?:-?[\d.]+|"[^"\n]*")[ \t]+[-+\d.^\[]).*'
      skip: &comments ';.*|//.*|/\*[\s\S]*?(?:\*/|\Z)|\{\{[\s\S]*?(?:\}\}|\Z)'
    # The pattern matches once in a file, so it counts files.
    - what: definitions
      file: "part-*.inc"
      new_form: '\A[\s\S]*?^[ \t]*(?:instr|opcode)[ \t]'
      per_record: definition
    - {what: definitions, file: main.txt, new_form: '#include +"part-(?!score-[12]\.)', per_record: definition}
    - records: all

- name: score-to-table
  operations: [format knowledge, split and merge]
  forward: >-
    Move the notes of {file} to a table for a sequencer, events.csv, with the header block,p1,p2,p3 and as many
    further p columns as are needed, then comment. Write a row for each i statement of the score, in order, with its
    p-fields exactly as written (carry marks such as . and + and quotation marks included) and any comment on its
    line, without its marks, in CSV quoting. Write the rest, exactly, to patch.txt, with one line "@block N" in place
    of each unbroken run of i statements, and that N in their rows, and with each header setting such as "sr = 48000"
    written as "@set sr 48000".
  inverse: >-
    Rebuild the Csound file {file} from patch.txt. Replace each line "@block N" with the rows of events.csv that
    have that block, in order, each as an i statement with its filled p-fields exactly as they are, and its comment,
    if any, after a semicolon. A line "@set NAME VALUE" becomes "NAME = VALUE". Keep everything else exactly.
  outputs: [events.csv, patch.txt]
  checks:
    - {file: events.csv, pattern: 'block"?, ?"?p1"?, ?"?p2"?, ?"?p3'}
  measures:
    - {what: notes, file: events.csv, new_form: '^"?\d+"?, ?"*[^\s,"]', per_record: note}
    - what: notes and settings
      file: patch.txt
      old_form: '^[ \t]*(?:i[ \t]*(?:-?[\d.]+|"[^"\n]*")[ \t]+[-+\d.^\[]|(?:sr|kr|ksmps|nchnls|0dbfs)[ \t]*=).*'
      skip: *comments
    - records: all

- name: beats-to-ticks
  operations: [numerical reasoning]
  forward: >-
    Rewrite {file} as ticks.txt in MIDI ticks, with a new first line "; 480 ticks to the beat". In every i statement
    of the score, multiply a start (p2) or duration (p3) that is a plain number by 480, without rounding, and write
    "tk" straight after it, as in 720tk. Write the sample rate in kilohertz, as in "sr = 44.1kHz". Leave carry
    marks, expressions, other p-fields, other statements, comments and the rest of the orchestra exactly as they
    are.
  inverse: >-
    Restore the Csound file {file} from ticks.txt. Drop the first line, "; 480 ticks to the beat". In the score's i
    statements, divide each number that ends in "tk" by 480, exactly, and drop the "tk". Write a sample rate such as
    "sr = 44.1kHz" in hertz, with no unit. Keep everything else exactly.
  outputs: [ticks.txt]
  checks:
    - contains: 480 ticks to the beat
  measures:
    - what: starts
      new_form: '^[ \t]*i[ \t]*(?:-?[\d.]+|"[^"\n]*")[ \t]+-?[\d.]+tk'
      per: '^[ \t]*i[ \t]*(?:-?[\d.]+|"[^"\n]*")[ \t]+-?\.?\d[\d.]*(?!\S)'
      skip: *comments
    - what: durations
      new_form: '^[ \t]*i[ \t]*(?:-?[\d.]+|"[^"\n]*")[ \t]+[^\s\[]+[ \t]+-?[\d.]+tk'
      per: '^[ \t]*i[ \t]*(?:-?[\d.]+|"[^"\n]*")[ \t]+[-+\d.^]+[ \t]+-?\.?\d[\d.]*(?!\S)'
      skip: *comments
    - {records: all, except_fields: [start, duration, value]}

- name: minify-names
  operations: [string manipulation, referencing]
  forward: >-
    Minify {file} as minified.txt. Rename every variable of the orchestra to its rate prefix (a, k, i, S, ga, gk, gi
    and so on), a V and a number, such as aV1 or gkV2, with one new name for each old one across the file. Leave
    opcodes, p-fields, header settings, macros and strings alone. Replace the text of each line of comment with a
    reference, keeping the comment's marks, as in "; C1", and keep all else exactly. In symbols.tsv, under the
    tab-separated header symbol, original, list every new name and every reference with what it stands for, exactly,
    but without a comment's marks.
  inverse: >-
    Restore the Csound file {file} from minified.txt. Replace each variable name such as aV1, and each comment
    reference such as C1, with its original from symbols.tsv. Keep everything else exactly.
  outputs: [minified.txt, symbols.tsv]
  checks:
    - {file: symbols.tsv, pattern: '^symbol\s+original'}
  measures:
    - what: results
      file: minified.txt
      new_form: '^[ \t]*g?[aik]V\d+'
      per: '^[ \t]*g?[aik]\w+[ \t]*(?:,|[-+*/]?=(?!=)|[ \t][a-z]\w*[ \t]+[\w$(.-])'
      within: &bodies '^[ \t]*(?:instr|opcode)[ \t][\s\S]*?(?:^[ \t]*end(?:in|op)\b|\Z)'
      skip: &not_results >-
        ;.*|//.*|/\*[\s\S]*?(?:\*/|\Z)|\{\{[\s\S]*?(?:\}\}|\Z)|"[^"\n]*"|^[ \t]*(?:if|[ik]goto)\b.*
    # No opcode has a capital or a digit after its rate letter, but a label may.
    - what: uses of variables
      file: minified.txt
      old_form: '(?<![\w$])g?[aik](?!V\d)[A-Z\d]\w*+(?!:)'
      within: *bodies
      skip: *not_results
      slack: 0.05
    - what: comments
      file: minified.txt
      new_form: '[;/*][ \t]*C\d+\b'
      per: '^[^;\n]*;.*\w'
      skip: '"[^"\n]*"|/\*[\s\S]*?(?:\*/|\Z)|\{\{[\s\S]*?(?:\}\}|\Z)|</CsoundSynthesi[sz]er>[\s\S]*'
    - records: all

- name: to-json-patch
  operations: [format knowledge, domain knowledge]
  forward: >-
    Describe {file} in patch.json for a visual patch editor: an array, in the file's order, with an object for each
    statement. An instrument or user-defined opcode is an object with "header" (its first line) and "body" (its
    statements, through endin or endop). An opcode call or assignment has "outputs" (an array), "opcode" and "inputs"
    (an array of expressions as written). A score statement has "statement" (its letter) and "pfields" (an array of
    strings, as written). Anything else (tags, options, macros, control flow, calls in function style) has "raw", its
    exact text. Each line of comment goes in "comment", without its marks, on its statement's object or on one of its
    own. A * that opens a line inside a block comment is part of its text.
  inverse: >-
    Write patch.json as the Csound file {file}, a line for each object, in order. "header" and "raw" are exact text,
    and a "body" follows its header. A call is its outputs joined by commas, its opcode, and its inputs joined by
    commas. A score statement is its letter and its pfields, separated by spaces. A "comment" follows a semicolon
    on its object's line. Add nothing.
  outputs: [patch.json]
  checks:
    - parses_as: json
    - pattern: '"(opcode|pfields)"'
  measures:
    - what: calls and score statements
      new_form: '"(?:opcode|pfields)"\s*:'
      per: '^[ \t]*(?:[if][ \t]*-?[\d.]+[ \t]+[-+\d.^\[]|(?!instr\b)g?[aik]\w+(?:, *\w+)*[ \t]+[a-z]\w*[ \t]+[\w$.-])'
      skip: *not_results
    - {what: score statements, new_form: '"pfields"\s*:', per_record: [note, f-table]}
    - records: all
